#pragma once

// Written by kiln-embed-profiles from benchmarks/profiles. Edit those files, and run it again.

#include <kiln/profiles/database.hpp>

// clang-format off
namespace kiln::profiles::database {

inline constexpr source_entry source_of_any_gpu_any_any = {evidence::estimated, "for any GPU"};
inline constexpr source_entry source_of_any_gpu_any_any_2 = {evidence::estimated, "for a GPU with small groups or little local memory"};
inline constexpr row_entry rows_of_any_gpu_any_any[] = {
    {&source_of_any_gpu_any_any, "vector_saxpy,matrix_saxpy 32bit any vector_width=4 group_size=256 group_lanes=256"},
    {&source_of_any_gpu_any_any, "vector_saxpy,matrix_saxpy 64bit any vector_width=2 group_size=256 group_lanes=256"},
    {&source_of_any_gpu_any_any, "vector_saxpy,matrix_saxpy complex_double any vector_width=1 group_size=256 group_lanes=256"},
    {&source_of_any_gpu_any_any, "rank_update 32bit any vector_width=4 group_size=256 group_lanes=32"},
    {&source_of_any_gpu_any_any, "rank_update 64bit any vector_width=2 group_size=256 group_lanes=32"},
    {&source_of_any_gpu_any_any, "rank_update complex_double any vector_width=1 group_size=256 group_lanes=32"},
    {&source_of_any_gpu_any_any, "scalar_reduction 32bit any vector_width=4 group_size=256 group_lanes=256 item_vectors=16 groups_per_unit=8"},
    {&source_of_any_gpu_any_any, "scalar_reduction 64bit any vector_width=2 group_size=256 group_lanes=256 item_vectors=16 groups_per_unit=8"},
    {&source_of_any_gpu_any_any, "scalar_reduction complex_double any vector_width=1 group_size=256 group_lanes=256 item_vectors=16 groups_per_unit=8"},
    {&source_of_any_gpu_any_any, "matrix_vector_n 32bit any vector_width=4 group_size=256 group_lanes=32 item_lines=4 groups_per_unit=4"},
    {&source_of_any_gpu_any_any, "matrix_vector_n 64bit any vector_width=2 group_size=256 group_lanes=32 item_lines=4 groups_per_unit=4"},
    {&source_of_any_gpu_any_any, "matrix_vector_n complex_double any vector_width=1 group_size=256 group_lanes=32 item_lines=4 groups_per_unit=4"},
    {&source_of_any_gpu_any_any, "matrix_vector_t 32bit any vector_width=4 group_size=256 group_lanes=256 item_vectors=4 groups_per_unit=4"},
    {&source_of_any_gpu_any_any, "matrix_vector_t 64bit any vector_width=2 group_size=256 group_lanes=256 item_vectors=4 groups_per_unit=4"},
    {&source_of_any_gpu_any_any, "matrix_vector_t complex_double any vector_width=1 group_size=256 group_lanes=256 item_vectors=4 groups_per_unit=4"},
    {&source_of_any_gpu_any_any, "line_sweep 32bit any vector_width=4 group_size=256 item_vectors=8"},
    {&source_of_any_gpu_any_any, "line_sweep 64bit any vector_width=2 group_size=256 item_vectors=8"},
    {&source_of_any_gpu_any_any, "line_sweep complex_double any vector_width=1 group_size=256 item_vectors=8"},
    {&source_of_any_gpu_any_any, "scan 32bit any vector_width=4 group_size=256 item_vectors=2 groups_per_unit=8"},
    {&source_of_any_gpu_any_any, "scan 64bit,complex_double any vector_width=2 group_size=256 item_vectors=2 groups_per_unit=8"},
    {&source_of_any_gpu_any_any, "products 32bit any family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=4 item_cols=4 tile_depth=16 groups_per_unit=2"},
    {&source_of_any_gpu_any_any, "products 64bit any family=tiled vector_width=2 group_rows=16 group_cols=16 item_rows=4 item_cols=4 tile_depth=16 groups_per_unit=2"},
    {&source_of_any_gpu_any_any, "products complex_double any family=tiled vector_width=1 group_rows=16 group_cols=16 item_rows=4 item_cols=4 tile_depth=8 groups_per_unit=2"},
    {&source_of_any_gpu_any_any, "products 32bit skinny16 family=tiled vector_width=4 group_rows=32 group_cols=4 item_rows=4 item_cols=4 tile_depth=16 groups_per_unit=2"},
    {&source_of_any_gpu_any_any, "products 64bit skinny16 family=tiled vector_width=2 group_rows=32 group_cols=4 item_rows=4 item_cols=4 tile_depth=8 groups_per_unit=2"},
    {&source_of_any_gpu_any_any, "products complex_double skinny16 family=tiled vector_width=1 group_rows=16 group_cols=4 item_rows=4 item_cols=4 tile_depth=8 groups_per_unit=2"},
    {&source_of_any_gpu_any_any, "products 32bit skinny32 family=tiled vector_width=4 group_rows=16 group_cols=8 item_rows=4 item_cols=4 tile_depth=16 groups_per_unit=2"},
    {&source_of_any_gpu_any_any, "products 64bit skinny32 family=tiled vector_width=2 group_rows=16 group_cols=8 item_rows=4 item_cols=4 tile_depth=16 groups_per_unit=2"},
    {&source_of_any_gpu_any_any, "products complex_double skinny32 family=tiled vector_width=1 group_rows=16 group_cols=8 item_rows=4 item_cols=4 tile_depth=8 groups_per_unit=2"},
    {&source_of_any_gpu_any_any_2, "vector_saxpy,matrix_saxpy all any group_size=64 group_lanes=64"},
    {&source_of_any_gpu_any_any_2, "rank_update all any group_size=64 group_lanes=32"},
    {&source_of_any_gpu_any_any_2, "scalar_reduction all any group_size=64 group_lanes=64 item_vectors=16 groups_per_unit=8"},
    {&source_of_any_gpu_any_any_2, "matrix_vector_n all any group_size=64 group_lanes=32 item_lines=4 groups_per_unit=4"},
    {&source_of_any_gpu_any_any_2, "matrix_vector_t all any group_size=64 group_lanes=64 item_vectors=4 groups_per_unit=4"},
    {&source_of_any_gpu_any_any_2, "line_sweep all any group_size=64 item_vectors=16"},
    {&source_of_any_gpu_any_any_2, "scan all any vector_width=2 group_size=64 item_vectors=2 groups_per_unit=8"},
    {&source_of_any_gpu_any_any_2, "products 32bit any family=tiled vector_width=4 group_rows=8 group_cols=8 item_rows=4 item_cols=4 tile_depth=16 groups_per_unit=2"},
    {&source_of_any_gpu_any_any_2, "products 64bit any family=tiled vector_width=2 group_rows=8 group_cols=8 item_rows=4 item_cols=4 tile_depth=8 groups_per_unit=2"},
    {&source_of_any_gpu_any_any_2, "products complex_double any family=tiled vector_width=1 group_rows=8 group_cols=8 item_rows=4 item_cols=4 tile_depth=4 groups_per_unit=2"},
};
inline constexpr device_entry devices_of_any_gpu_any[] = {{.name = "", .rows = rows_of_any_gpu_any_any},};
inline constexpr architecture_entry architectures_of_any_gpu[] = {{.name = "", .devices = devices_of_any_gpu_any},};
inline constexpr source_entry source_of_any_cpu_any_any = {evidence::estimated, "for vectors of 256 bits"};
inline constexpr row_entry rows_of_any_cpu_any_any[] = {
    {&source_of_any_cpu_any_any, "vector_saxpy,matrix_saxpy,rank_update 32bit any vector_width=8 item_vectors=4096"},
    {&source_of_any_cpu_any_any, "vector_saxpy,matrix_saxpy,rank_update 64bit any vector_width=4 item_vectors=4096"},
    {&source_of_any_cpu_any_any, "vector_saxpy,matrix_saxpy,rank_update complex_double any vector_width=2 item_vectors=4096"},
    {&source_of_any_cpu_any_any, "scalar_reduction 32bit any vector_width=8 item_vectors=4096 groups_per_unit=8"},
    {&source_of_any_cpu_any_any, "scalar_reduction 64bit any vector_width=4 item_vectors=4096 groups_per_unit=8"},
    {&source_of_any_cpu_any_any, "scalar_reduction complex_double any vector_width=2 item_vectors=4096 groups_per_unit=8"},
    {&source_of_any_cpu_any_any, "matrix_vector_n 32bit any vector_width=8 item_vectors=1024 item_lines=4"},
    {&source_of_any_cpu_any_any, "matrix_vector_n 64bit any vector_width=4 item_vectors=1024 item_lines=4"},
    {&source_of_any_cpu_any_any, "matrix_vector_n complex_double any vector_width=2 item_vectors=1024 item_lines=4"},
    {&source_of_any_cpu_any_any, "matrix_vector_t 32bit any vector_width=8 item_vectors=4096 item_lines=4 groups_per_unit=2"},
    {&source_of_any_cpu_any_any, "matrix_vector_t 64bit any vector_width=4 item_vectors=4096 item_lines=4 groups_per_unit=2"},
    {&source_of_any_cpu_any_any, "matrix_vector_t complex_double any vector_width=2 item_vectors=4096 item_lines=4 groups_per_unit=2"},
    {&source_of_any_cpu_any_any, "line_sweep 32bit any vector_width=8 item_vectors=4096"},
    {&source_of_any_cpu_any_any, "line_sweep 64bit any vector_width=4 item_vectors=4096"},
    {&source_of_any_cpu_any_any, "line_sweep complex_double any vector_width=2 item_vectors=4096"},
    {&source_of_any_cpu_any_any, "scan all any vector_width=8 item_vectors=16384 item_lines=32"},
    {&source_of_any_cpu_any_any, "products 32bit any family=blocked vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768"},
    {&source_of_any_cpu_any_any, "products int64,double any family=blocked vector_width=4 item_rows=8 item_cols=6 tile_depth=256 block_rows=96 tile_rows=768 tile_cols=768"},
    {&source_of_any_cpu_any_any, "products complex_float any family=blocked vector_width=8 item_rows=8 item_cols=6 tile_depth=256 block_rows=96 tile_rows=768 tile_cols=768"},
    {&source_of_any_cpu_any_any, "products complex_double any family=blocked vector_width=4 item_rows=4 item_cols=6 tile_depth=256 block_rows=96 tile_rows=768 tile_cols=768"},
};
inline constexpr device_entry devices_of_any_cpu_any[] = {{.name = "", .rows = rows_of_any_cpu_any_any},};
inline constexpr source_entry source_of_any_cpu_avx512_any = {evidence::estimated, "for vectors of 512 bits"};
inline constexpr row_entry rows_of_any_cpu_avx512_any[] = {
    {&source_of_any_cpu_avx512_any, "vector_saxpy,matrix_saxpy,rank_update 32bit any vector_width=16 item_vectors=4096"},
    {&source_of_any_cpu_avx512_any, "vector_saxpy,matrix_saxpy,rank_update 64bit any vector_width=8 item_vectors=4096"},
    {&source_of_any_cpu_avx512_any, "vector_saxpy,matrix_saxpy,rank_update complex_double any vector_width=4 item_vectors=4096"},
    {&source_of_any_cpu_avx512_any, "scalar_reduction 32bit any vector_width=16 item_vectors=4096 groups_per_unit=8"},
    {&source_of_any_cpu_avx512_any, "scalar_reduction 64bit any vector_width=8 item_vectors=4096 groups_per_unit=8"},
    {&source_of_any_cpu_avx512_any, "scalar_reduction complex_double any vector_width=4 item_vectors=4096 groups_per_unit=8"},
    {&source_of_any_cpu_avx512_any, "products 32bit any family=blocked vector_width=16 item_rows=32 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768"},
    {&source_of_any_cpu_avx512_any, "products int64,double any family=blocked vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=96 tile_rows=768 tile_cols=768"},
};
inline constexpr device_entry devices_of_any_cpu_avx512[] = {{.name = "", .rows = rows_of_any_cpu_avx512_any},};
inline constexpr architecture_entry architectures_of_any_cpu[] = {
    {.name = "", .devices = devices_of_any_cpu_any},
    {.name = "avx512", .devices = devices_of_any_cpu_avx512},
};
inline constexpr architecture_entry architectures_of_any_accelerator[] = {{.name = "", .devices = devices_of_any_cpu_any},};
inline constexpr type_entry types_of_any[] = {
    {.type = device_type::gpu, .architectures = architectures_of_any_gpu},
    {.type = device_type::cpu, .architectures = architectures_of_any_cpu},
    {.type = device_type::accelerator, .architectures = architectures_of_any_accelerator},
};
inline constexpr source_entry source_of_amd_gpu_cdna1_any = {evidence::estimated, "from the wavefront and the register file"};
inline constexpr row_entry rows_of_amd_gpu_cdna1_any[] = {
    {&source_of_amd_gpu_cdna1_any, "matrix_vector_n 32bit any vector_width=4 group_size=256 group_lanes=64 item_lines=4 groups_per_unit=4"},
    {&source_of_amd_gpu_cdna1_any, "matrix_vector_n 64bit any vector_width=2 group_size=256 group_lanes=64 item_lines=4 groups_per_unit=4"},
    {&source_of_amd_gpu_cdna1_any, "products float large family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=8 item_cols=8 tile_depth=8 groups_per_unit=2"},
    {&source_of_amd_gpu_cdna1_any, "products double large family=tiled vector_width=2 group_rows=16 group_cols=16 item_rows=8 item_cols=4 tile_depth=8 groups_per_unit=2"},
};
inline constexpr device_entry devices_of_amd_gpu_cdna1[] = {{.name = "", .rows = rows_of_amd_gpu_cdna1_any},};
inline constexpr source_entry source_of_amd_gpu_evergreen_any = {evidence::inherited, "from ViennaCL 1.5.2 (MIT licence), for the Cypress"};
inline constexpr row_entry rows_of_amd_gpu_evergreen_any[] = {
    {&source_of_amd_gpu_evergreen_any, "vector_saxpy 32bit any vector_width=1 group_size=64 group_lanes=64"},
    {&source_of_amd_gpu_evergreen_any, "matrix_saxpy 32bit any vector_width=1 group_size=256 group_lanes=16"},
    {&source_of_amd_gpu_evergreen_any, "scalar_reduction 32bit any vector_width=8 group_size=128 group_lanes=128 item_vectors=16 groups_per_unit=7"},
    {&source_of_amd_gpu_evergreen_any, "matrix_vector_t 32bit any vector_width=1 group_size=256 group_lanes=256 item_vectors=4 groups_per_unit=32"},
    {&source_of_amd_gpu_evergreen_any, "matrix_vector_n 32bit any vector_width=1 group_size=256 group_lanes=32 item_lines=4 groups_per_unit=13"},
    {&source_of_amd_gpu_evergreen_any, "matrix_product_nn,matrix_product_nt 32bit large family=tiled vector_width=4 group_rows=16 group_cols=4 item_rows=8 item_cols=4 tile_depth=16 groups_per_unit=2"},
    {&source_of_amd_gpu_evergreen_any, "matrix_product_tn 32bit large family=tiled vector_width=4 group_rows=16 group_cols=8 item_rows=8 item_cols=4 tile_depth=16 groups_per_unit=2"},
    {&source_of_amd_gpu_evergreen_any, "matrix_product_tt 32bit large family=tiled vector_width=4 group_rows=8 group_cols=8 item_rows=4 item_cols=8 tile_depth=32 groups_per_unit=2"},
    {&source_of_amd_gpu_evergreen_any, "vector_saxpy 64bit any vector_width=2 group_size=64 group_lanes=64"},
    {&source_of_amd_gpu_evergreen_any, "matrix_saxpy 64bit any vector_width=1 group_size=256 group_lanes=16"},
    {&source_of_amd_gpu_evergreen_any, "scalar_reduction 64bit any vector_width=2 group_size=256 group_lanes=256 item_vectors=16 groups_per_unit=4"},
    {&source_of_amd_gpu_evergreen_any, "matrix_vector_t 64bit any vector_width=1 group_size=256 group_lanes=256 item_vectors=4 groups_per_unit=32"},
    {&source_of_amd_gpu_evergreen_any, "matrix_vector_n 64bit any vector_width=1 group_size=256 group_lanes=64 item_lines=4 groups_per_unit=13"},
    {&source_of_amd_gpu_evergreen_any, "matrix_product_nn 64bit large family=tiled vector_width=2 group_rows=16 group_cols=16 item_rows=8 item_cols=2 tile_depth=8 groups_per_unit=2"},
    {&source_of_amd_gpu_evergreen_any, "matrix_product_nt 64bit large family=tiled vector_width=2 group_rows=32 group_cols=4 item_rows=2 item_cols=4 tile_depth=16 groups_per_unit=2"},
    {&source_of_amd_gpu_evergreen_any, "matrix_product_tn 64bit large family=tiled vector_width=4 group_rows=32 group_cols=2 item_rows=4 item_cols=8 tile_depth=8 groups_per_unit=2"},
    {&source_of_amd_gpu_evergreen_any, "matrix_product_tt 64bit large family=tiled vector_width=2 group_rows=8 group_cols=16 item_rows=4 item_cols=2 tile_depth=16 groups_per_unit=2"},
};
inline constexpr device_entry devices_of_amd_gpu_evergreen[] = {
    {.name = "", .rows = rows_of_amd_gpu_evergreen_any},
    {.name = "cypress", .rows = rows_of_amd_gpu_evergreen_any},
};
inline constexpr source_entry source_of_amd_gpu_rdna1_any = {evidence::estimated, "from the size of the register file"};
inline constexpr row_entry rows_of_amd_gpu_rdna1_any[] = {{&source_of_amd_gpu_rdna1_any, "products float large family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=8 item_cols=8 tile_depth=8 groups_per_unit=2"},};
inline constexpr device_entry devices_of_amd_gpu_rdna1[] = {{.name = "", .rows = rows_of_amd_gpu_rdna1_any},};
inline constexpr row_entry rows_of_amd_gpu_sea_islands_any[] = {
    {&source_of_amd_gpu_cdna1_any, "matrix_vector_n 32bit any vector_width=4 group_size=256 group_lanes=64 item_lines=4 groups_per_unit=4"},
    {&source_of_amd_gpu_cdna1_any, "matrix_vector_n 64bit any vector_width=2 group_size=256 group_lanes=64 item_lines=4 groups_per_unit=4"},
    {&source_of_amd_gpu_cdna1_any, "products float large family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=8 item_cols=4 tile_depth=8 groups_per_unit=2"},
    {&source_of_amd_gpu_cdna1_any, "products double large family=tiled vector_width=2 group_rows=16 group_cols=16 item_rows=4 item_cols=4 tile_depth=8 groups_per_unit=2"},
};
inline constexpr device_entry devices_of_amd_gpu_sea_islands[] = {{.name = "", .rows = rows_of_amd_gpu_sea_islands_any},};
inline constexpr source_entry source_of_amd_gpu_southern_islands_any = {evidence::inherited, "from ViennaCL 1.5.2 (MIT licence), for the Tahiti"};
inline constexpr row_entry rows_of_amd_gpu_southern_islands_any[] = {
    {&source_of_amd_gpu_southern_islands_any, "vector_saxpy 32bit any vector_width=1 group_size=64 group_lanes=64"},
    {&source_of_amd_gpu_southern_islands_any, "matrix_saxpy 32bit any vector_width=1 group_size=256 group_lanes=16"},
    {&source_of_amd_gpu_southern_islands_any, "scalar_reduction 32bit any vector_width=8 group_size=128 group_lanes=128 item_vectors=16 groups_per_unit=4"},
    {&source_of_amd_gpu_southern_islands_any, "matrix_vector_t 32bit any vector_width=1 group_size=256 group_lanes=256 item_vectors=4 groups_per_unit=32"},
    {&source_of_amd_gpu_southern_islands_any, "matrix_vector_n 32bit any vector_width=1 group_size=256 group_lanes=32 item_lines=4 groups_per_unit=8"},
    {&source_of_amd_gpu_southern_islands_any, "matrix_product_nn 32bit large family=tiled vector_width=4 group_rows=32 group_cols=8 item_rows=4 item_cols=4 tile_depth=16 groups_per_unit=2"},
    {&source_of_amd_gpu_southern_islands_any, "matrix_product_nt 32bit large family=tiled vector_width=1 group_rows=16 group_cols=8 item_rows=8 item_cols=4 tile_depth=16 groups_per_unit=2"},
    {&source_of_amd_gpu_southern_islands_any, "matrix_product_tn,matrix_product_tt 32bit large family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=8 item_cols=4 tile_depth=16 groups_per_unit=2"},
    {&source_of_amd_gpu_southern_islands_any, "vector_saxpy 64bit any vector_width=2 group_size=64 group_lanes=64"},
    {&source_of_amd_gpu_southern_islands_any, "matrix_saxpy 64bit any vector_width=1 group_size=256 group_lanes=16"},
    {&source_of_amd_gpu_southern_islands_any, "scalar_reduction 64bit any vector_width=2 group_size=256 group_lanes=256 item_vectors=16 groups_per_unit=2"},
    {&source_of_amd_gpu_southern_islands_any, "matrix_vector_t 64bit any vector_width=1 group_size=256 group_lanes=256 item_vectors=4 groups_per_unit=32"},
    {&source_of_amd_gpu_southern_islands_any, "matrix_vector_n 64bit any vector_width=1 group_size=256 group_lanes=64 item_lines=4 groups_per_unit=8"},
    {&source_of_amd_gpu_southern_islands_any, "matrix_product_nn 64bit large family=tiled vector_width=2 group_rows=64 group_cols=4 item_rows=2 item_cols=4 tile_depth=8 groups_per_unit=2"},
    {&source_of_amd_gpu_southern_islands_any, "matrix_product_nt 64bit large family=tiled vector_width=2 group_rows=32 group_cols=2 item_rows=2 item_cols=4 tile_depth=16 groups_per_unit=2"},
    {&source_of_amd_gpu_southern_islands_any, "matrix_product_tn,matrix_product_tt 64bit large family=tiled vector_width=2 group_rows=32 group_cols=8 item_rows=2 item_cols=2 tile_depth=16 groups_per_unit=2"},
};
inline constexpr device_entry devices_of_amd_gpu_southern_islands[] = {
    {.name = "", .rows = rows_of_amd_gpu_southern_islands_any},
    {.name = "tahiti", .rows = rows_of_amd_gpu_southern_islands_any},
};
inline constexpr architecture_entry architectures_of_amd_gpu[] = {
    {.name = "cdna1", .devices = devices_of_amd_gpu_cdna1},
    {.name = "cdna2", .devices = devices_of_amd_gpu_cdna1},
    {.name = "cdna3", .devices = devices_of_amd_gpu_cdna1},
    {.name = "cdna4", .devices = devices_of_amd_gpu_cdna1},
    {.name = "evergreen", .devices = devices_of_amd_gpu_evergreen},
    {.name = "rdna1", .devices = devices_of_amd_gpu_rdna1},
    {.name = "rdna2", .devices = devices_of_amd_gpu_rdna1},
    {.name = "rdna3", .devices = devices_of_amd_gpu_rdna1},
    {.name = "rdna4", .devices = devices_of_amd_gpu_rdna1},
    {.name = "sea_islands", .devices = devices_of_amd_gpu_sea_islands},
    {.name = "southern_islands", .devices = devices_of_amd_gpu_southern_islands},
    {.name = "vega", .devices = devices_of_amd_gpu_sea_islands},
    {.name = "volcanic_islands", .devices = devices_of_amd_gpu_sea_islands},
};
inline constexpr type_entry types_of_amd[] = {{.type = device_type::gpu, .architectures = architectures_of_amd_gpu},};
inline constexpr source_entry source_of_apple_gpu_any_any = {evidence::estimated, "from the size of local memory"};
inline constexpr row_entry rows_of_apple_gpu_any_any[] = {
    {&source_of_apple_gpu_any_any, "products float large family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=8 item_cols=4 tile_depth=8 groups_per_unit=2"},
    {&source_of_apple_gpu_any_any, "products 64bit any family=tiled vector_width=2 group_rows=16 group_cols=16 item_rows=4 item_cols=4 tile_depth=8 groups_per_unit=2"},
};
inline constexpr device_entry devices_of_apple_gpu_any[] = {{.name = "", .rows = rows_of_apple_gpu_any_any},};
inline constexpr architecture_entry architectures_of_apple_gpu[] = {{.name = "", .devices = devices_of_apple_gpu_any},};
inline constexpr type_entry types_of_apple[] = {{.type = device_type::gpu, .architectures = architectures_of_apple_gpu},};
inline constexpr source_entry source_of_arm_gpu_any_any = {evidence::estimated, "from the limits on groups and registers"};
inline constexpr row_entry rows_of_arm_gpu_any_any[] = {
    {&source_of_arm_gpu_any_any, "vector_saxpy,matrix_saxpy 32bit any vector_width=4 group_size=128 group_lanes=128"},
    {&source_of_arm_gpu_any_any, "rank_update 32bit any vector_width=4 group_size=128 group_lanes=32"},
    {&source_of_arm_gpu_any_any, "scalar_reduction 32bit any vector_width=4 group_size=128 group_lanes=128 item_vectors=16 groups_per_unit=8"},
    {&source_of_arm_gpu_any_any, "matrix_vector_n 32bit any vector_width=4 group_size=128 group_lanes=32 item_lines=4 groups_per_unit=4"},
    {&source_of_arm_gpu_any_any, "matrix_vector_t 32bit any vector_width=4 group_size=128 group_lanes=128 item_vectors=4 groups_per_unit=4"},
    {&source_of_arm_gpu_any_any, "products 32bit small,deep,large family=tiled vector_width=4 group_rows=8 group_cols=8 item_rows=4 item_cols=4 tile_depth=8 groups_per_unit=2"},
};
inline constexpr device_entry devices_of_arm_gpu_any[] = {{.name = "", .rows = rows_of_arm_gpu_any_any},};
inline constexpr architecture_entry architectures_of_arm_gpu[] = {{.name = "", .devices = devices_of_arm_gpu_any},};
inline constexpr type_entry types_of_arm[] = {{.type = device_type::gpu, .architectures = architectures_of_arm_gpu},};
inline constexpr source_entry source_of_intel_gpu_gen_any = {evidence::estimated, "from the register file and local memory"};
inline constexpr row_entry rows_of_intel_gpu_gen_any[] = {
    {&source_of_intel_gpu_gen_any, "products 32bit large family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=4 item_cols=4 tile_depth=8 groups_per_unit=2"},
    {&source_of_intel_gpu_gen_any, "products 64bit large family=tiled vector_width=2 group_rows=16 group_cols=16 item_rows=4 item_cols=2 tile_depth=8 groups_per_unit=2"},
};
inline constexpr device_entry devices_of_intel_gpu_gen[] = {{.name = "", .rows = rows_of_intel_gpu_gen_any},};
inline constexpr row_entry rows_of_intel_gpu_xe2_any[] = {{&source_of_intel_gpu_gen_any, "products float large family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=8 item_cols=4 tile_depth=8 groups_per_unit=2"},};
inline constexpr device_entry devices_of_intel_gpu_xe2[] = {{.name = "", .rows = rows_of_intel_gpu_xe2_any},};
inline constexpr architecture_entry architectures_of_intel_gpu[] = {
    {.name = "gen", .devices = devices_of_intel_gpu_gen},
    {.name = "xe2", .devices = devices_of_intel_gpu_xe2},
    {.name = "xe_hpc", .devices = devices_of_intel_gpu_xe2},
    {.name = "xe_hpg", .devices = devices_of_intel_gpu_xe2},
    {.name = "xe_lp", .devices = devices_of_intel_gpu_gen},
};
inline constexpr source_entry source_of_intel_cpu_avx2_any = {evidence::measured, "on AMD EPYC, driver 2026.22.10.0.01_160000"};
inline constexpr row_entry rows_of_intel_cpu_avx2_any[] = {
    {&source_of_intel_cpu_avx2_any, "matrix_product_nn,matrix_product_nt,matrix_product_tn float large vector_width=8 item_rows=16 item_cols=6 tile_depth=384 block_rows=128 tile_rows=1536 tile_cols=768"},
    {&source_of_intel_cpu_avx2_any, "matrix_product_tt float large vector_width=8 item_rows=16 item_cols=6 tile_depth=384 block_rows=96 tile_rows=1536 tile_cols=768"},
    {&source_of_intel_cpu_avx2_any, "matrix_product_nn double large vector_width=4 item_rows=8 item_cols=6 tile_depth=256 block_rows=32 tile_rows=768 tile_cols=768"},
    {&source_of_intel_cpu_avx2_any, "matrix_product_nt double large vector_width=4 item_rows=8 item_cols=6 tile_depth=256 block_rows=96 tile_rows=768 tile_cols=768"},
    {&source_of_intel_cpu_avx2_any, "matrix_product_tn double large vector_width=4 groups_per_unit=2 item_rows=8 item_cols=6 tile_depth=384 block_rows=32 tile_rows=768 tile_cols=768"},
};
inline constexpr device_entry devices_of_intel_cpu_avx2[] = {
    {.name = "", .rows = rows_of_intel_cpu_avx2_any},
    {.name = "epyc", .rows = rows_of_intel_cpu_avx2_any},
};
inline constexpr architecture_entry architectures_of_intel_cpu[] = {{.name = "avx2", .devices = devices_of_intel_cpu_avx2},};
inline constexpr type_entry types_of_intel[] = {
    {.type = device_type::gpu, .architectures = architectures_of_intel_gpu},
    {.type = device_type::cpu, .architectures = architectures_of_intel_cpu},
};
inline constexpr source_entry source_of_nvidia_gpu_any_any = {evidence::estimated, "for one group on each unit"};
inline constexpr row_entry rows_of_nvidia_gpu_any_any[] = {
    {&source_of_nvidia_gpu_any_any, "cooperative_lu_panel float,double,complex_float,complex_double any group_size=256"},
    {&source_of_nvidia_gpu_any_any, "cooperative_tridiagonal float,double,complex_float,complex_double any group_size=256"},
    {&source_of_nvidia_gpu_any_any, "qr_panel float,double,complex_float any group_size=128 panel_cols=32 block_cols=256 groups_per_unit=2 patience=65536"},
    {&source_of_nvidia_gpu_any_any, "qr_panel complex_double any group_size=128 panel_cols=16 block_cols=256 groups_per_unit=2 patience=65536"},
    {&source_of_nvidia_gpu_any_any, "chained_substitution float,double,complex_float,complex_double any group_size=256"},
};
inline constexpr device_entry devices_of_nvidia_gpu_any[] = {{.name = "", .rows = rows_of_nvidia_gpu_any_any},};
inline constexpr source_entry source_of_nvidia_gpu_ada_any = {evidence::estimated, "from the H100, which has the same compiler"};
inline constexpr source_entry source_of_nvidia_gpu_ada_any_2 = {evidence::estimated, "from the rates of the matrix units"};
inline constexpr row_entry rows_of_nvidia_gpu_ada_any[] = {
    {&source_of_amd_gpu_rdna1_any, "products float large family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=8 item_cols=8 tile_depth=8 groups_per_unit=2"},
    {&source_of_nvidia_gpu_ada_any, "symmetric_product float,double any group_size=64 resident_groups=4"},
    {&source_of_nvidia_gpu_ada_any_2, "matrix_unit_product half large,skinny,deep family=warp tile_cols=128 tile_depth=32 stages=2"},
    {&source_of_nvidia_gpu_ada_any_2, "residue_product double,complex_double any family=warp least_side=384"},
};
inline constexpr device_entry devices_of_nvidia_gpu_ada[] = {{.name = "", .rows = rows_of_nvidia_gpu_ada_any},};
inline constexpr source_entry source_of_nvidia_gpu_ampere_a100_80gb_pcie = {evidence::estimated, "never to pay, beside units that take doubles"};
inline constexpr row_entry rows_of_nvidia_gpu_ampere_a100_80gb_pcie[] = {
    {&source_of_nvidia_gpu_ada_any_2, "matrix_unit_product float,complex_float large,skinny,deep family=warp tile_cols=128 tile_depth=16 stages=2"},
    {&source_of_nvidia_gpu_ada_any_2, "matrix_unit_product double,complex_double large,skinny,deep family=warp tile_cols=128 tile_depth=8 stages=2"},
    {&source_of_nvidia_gpu_ampere_a100_80gb_pcie, "residue_product double,complex_double any family=warp least_side=1048576"},
};
inline constexpr device_entry devices_of_nvidia_gpu_ampere[] = {
    {.name = "", .rows = rows_of_nvidia_gpu_ada_any},
    {.name = "a100 80gb pcie", .rows = rows_of_nvidia_gpu_ampere_a100_80gb_pcie},
    {.name = "a100 pcie 40gb", .rows = rows_of_nvidia_gpu_ampere_a100_80gb_pcie},
    {.name = "a100 sxm4 40gb", .rows = rows_of_nvidia_gpu_ampere_a100_80gb_pcie},
    {.name = "a100 sxm4 80gb", .rows = rows_of_nvidia_gpu_ampere_a100_80gb_pcie},
};
inline constexpr device_entry devices_of_nvidia_gpu_blackwell[] = {
    {.name = "", .rows = rows_of_nvidia_gpu_ada_any},
    {.name = "b200", .rows = rows_of_nvidia_gpu_ampere_a100_80gb_pcie},
};
inline constexpr source_entry source_of_nvidia_gpu_fermi_any = {evidence::inherited, "from ViennaCL 1.5.2 (MIT licence), for the GeForce GTX 470"};
inline constexpr row_entry rows_of_nvidia_gpu_fermi_any[] = {
    {&source_of_nvidia_gpu_fermi_any, "vector_saxpy 32bit any vector_width=1 group_size=256 group_lanes=256"},
    {&source_of_nvidia_gpu_fermi_any, "matrix_saxpy 32bit any vector_width=1 group_size=256 group_lanes=16"},
    {&source_of_nvidia_gpu_fermi_any, "scalar_reduction 32bit any vector_width=4 group_size=64 group_lanes=64 item_vectors=16 groups_per_unit=32"},
    {&source_of_nvidia_gpu_fermi_any, "matrix_vector_t 32bit any vector_width=1 group_size=256 group_lanes=256 item_vectors=4 groups_per_unit=32"},
    {&source_of_nvidia_gpu_fermi_any, "matrix_vector_n 32bit any vector_width=1 group_size=256 group_lanes=64 item_lines=4 groups_per_unit=5"},
    {&source_of_nvidia_gpu_fermi_any, "matrix_product_nn 32bit large family=tiled vector_width=1 group_rows=64 group_cols=2 item_rows=2 item_cols=8 tile_depth=32 groups_per_unit=2"},
    {&source_of_nvidia_gpu_fermi_any, "matrix_product_nt 32bit large family=tiled vector_width=1 group_rows=16 group_cols=8 item_rows=8 item_cols=4 tile_depth=32 groups_per_unit=2"},
    {&source_of_nvidia_gpu_fermi_any, "matrix_product_tn 32bit large family=tiled vector_width=1 group_rows=32 group_cols=4 item_rows=4 item_cols=4 tile_depth=32 groups_per_unit=2"},
    {&source_of_nvidia_gpu_fermi_any, "matrix_product_tt 32bit large family=tiled vector_width=1 group_rows=16 group_cols=4 item_rows=8 item_cols=8 tile_depth=32 groups_per_unit=2"},
    {&source_of_nvidia_gpu_fermi_any, "vector_saxpy 64bit any vector_width=2 group_size=64 group_lanes=64"},
    {&source_of_nvidia_gpu_fermi_any, "matrix_saxpy 64bit any vector_width=2 group_size=256 group_lanes=16"},
    {&source_of_nvidia_gpu_fermi_any, "scalar_reduction 64bit any vector_width=2 group_size=64 group_lanes=64 item_vectors=16 groups_per_unit=32"},
    {&source_of_nvidia_gpu_fermi_any, "matrix_vector_t 64bit any vector_width=1 group_size=128 group_lanes=128 item_vectors=4 groups_per_unit=32"},
    {&source_of_nvidia_gpu_fermi_any, "matrix_vector_n 64bit any vector_width=1 group_size=512 group_lanes=16 item_lines=4 groups_per_unit=32"},
    {&source_of_nvidia_gpu_fermi_any, "matrix_product_nn 64bit large family=tiled vector_width=1 group_rows=32 group_cols=8 item_rows=8 item_cols=2 tile_depth=8 groups_per_unit=2"},
    {&source_of_nvidia_gpu_fermi_any, "matrix_product_nt 64bit large family=tiled vector_width=1 group_rows=4 group_cols=64 item_rows=8 item_cols=2 tile_depth=16 groups_per_unit=2"},
    {&source_of_nvidia_gpu_fermi_any, "matrix_product_tn 64bit large family=tiled vector_width=1 group_rows=32 group_cols=4 item_rows=4 item_cols=4 tile_depth=16 groups_per_unit=2"},
    {&source_of_nvidia_gpu_fermi_any, "matrix_product_tt 64bit large family=tiled vector_width=1 group_rows=16 group_cols=4 item_rows=8 item_cols=8 tile_depth=16 groups_per_unit=2"},
};
inline constexpr device_entry devices_of_nvidia_gpu_fermi[] = {
    {.name = "", .rows = rows_of_nvidia_gpu_fermi_any},
    {.name = "geforce gtx 470", .rows = rows_of_nvidia_gpu_fermi_any},
};
inline constexpr source_entry source_of_nvidia_gpu_hopper_any = {evidence::measured, "on NVIDIA H200, driver 580.178.04"};
inline constexpr source_entry source_of_nvidia_gpu_hopper_any_2 = {evidence::estimated, "from its rate at 4096, where it is the quicker for a transposed left operand. It is slow when split"};
inline constexpr source_entry source_of_nvidia_gpu_hopper_any_3 = {evidence::measured, "on NVIDIA H100 80GB HBM3, driver 580.178.04"};
inline constexpr row_entry rows_of_nvidia_gpu_hopper_any[] = {
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product float modelled family=direct tile_rows=128 tile_cols=64 tile_depth=32 warp_rows=64 warp_cols=32 warp_depth=32 stages=3 step_ns=1437 tile_ns=1190 step_wait_ns=1526 tile_wait_ns=2244 launch_ns=2671 sum_ns=2699 mb_ns=214 groups_per_unit=2"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product float modelled family=direct tile_rows=128 tile_cols=32 tile_depth=32 warp_rows=32 warp_cols=32 warp_depth=32 stages=3 step_ns=874 tile_ns=485 step_wait_ns=1150 tile_wait_ns=1237 launch_ns=2312 sum_ns=2939 mb_ns=389 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product float modelled family=direct tile_rows=64 tile_cols=48 tile_depth=32 warp_rows=32 warp_cols=24 warp_depth=32 stages=3 step_ns=655 tile_ns=500 step_wait_ns=907 tile_wait_ns=1280 launch_ns=2312 sum_ns=3890 mb_ns=176 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=128 tile_cols=64 tile_depth=16 warp_rows=64 warp_cols=32 warp_depth=16 stages=3 step_ns=856 tile_ns=1159 step_wait_ns=720 tile_wait_ns=3139 launch_ns=1963 sum_ns=3566 mb_ns=209 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=128 tile_cols=64 tile_depth=8 warp_rows=64 warp_cols=32 warp_depth=8 stages=3 step_ns=464 tile_ns=1018 step_wait_ns=432 tile_wait_ns=2893 launch_ns=2200 sum_ns=3468 mb_ns=234 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=64 tile_cols=64 tile_depth=16 warp_rows=32 warp_cols=32 warp_depth=16 stages=3 step_ns=464 tile_ns=557 step_wait_ns=572 tile_wait_ns=2996 launch_ns=2095 sum_ns=3570 mb_ns=169 groups_per_unit=8"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=128 tile_cols=32 tile_depth=8 warp_rows=32 warp_cols=32 warp_depth=8 stages=2 step_ns=275 tile_ns=621 step_wait_ns=389 tile_wait_ns=2832 launch_ns=2012 sum_ns=3775 mb_ns=141 groups_per_unit=32"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=128 tile_cols=24 tile_depth=32 warp_rows=32 warp_cols=24 warp_depth=32 stages=3 step_ns=787 tile_ns=111 step_wait_ns=479 tile_wait_ns=3388 launch_ns=2156 sum_ns=3296 mb_ns=442 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=128 tile_cols=16 tile_depth=32 warp_rows=32 warp_cols=16 warp_depth=32 stages=3 step_ns=617 tile_ns=297 step_wait_ns=89 tile_wait_ns=4000 launch_ns=2053 sum_ns=3606 mb_ns=351 groups_per_unit=6"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=128 tile_cols=16 tile_depth=8 warp_rows=32 warp_cols=16 warp_depth=8 stages=2 step_ns=176 tile_ns=298 step_wait_ns=322 tile_wait_ns=3181 launch_ns=1679 sum_ns=3245 mb_ns=370 groups_per_unit=24"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=128 tile_cols=8 tile_depth=32 warp_rows=32 warp_cols=8 warp_depth=32 stages=3 step_ns=459 tile_ns=118 step_wait_ns=119 tile_wait_ns=3960 launch_ns=1868 sum_ns=4008 mb_ns=337 groups_per_unit=8"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=64 tile_cols=16 tile_depth=64 warp_rows=32 warp_cols=16 warp_depth=32 stages=3 step_ns=667 tile_ns=195 step_wait_ns=405 tile_wait_ns=3572 launch_ns=1632 sum_ns=3606 mb_ns=442 groups_per_unit=6"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=32 tile_cols=32 tile_depth=64 warp_rows=32 warp_cols=32 warp_depth=16 stages=3 step_ns=552 tile_ns=275 step_wait_ns=490 tile_wait_ns=2857 launch_ns=2258 sum_ns=3369 mb_ns=410 groups_per_unit=5"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=32 tile_cols=32 tile_depth=16 warp_rows=32 warp_cols=16 warp_depth=16 stages=2 step_ns=151 tile_ns=98 step_wait_ns=354 tile_wait_ns=3402 launch_ns=1338 sum_ns=3602 mb_ns=476 groups_per_unit=16"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=32 tile_cols=16 tile_depth=128 warp_rows=32 warp_cols=16 warp_depth=32 stages=3 step_ns=736 tile_ns=238 step_wait_ns=199 tile_wait_ns=3326 launch_ns=2228 sum_ns=4153 mb_ns=417 groups_per_unit=4"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=16 tile_cols=8 tile_depth=256 warp_rows=16 warp_cols=8 warp_depth=64 stages=3 step_ns=693 tile_ns=245 step_wait_ns=439 tile_wait_ns=2509 launch_ns=2577 sum_ns=3600 mb_ns=464 groups_per_unit=6"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=16 tile_cols=8 tile_depth=8 warp_rows=16 warp_cols=8 warp_depth=8 stages=2 step_ns=32 tile_ns=1 step_wait_ns=286 tile_wait_ns=1214 launch_ns=2640 sum_ns=4165 mb_ns=656 groups_per_unit=16"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=16 tile_cols=16 tile_depth=16 warp_rows=16 warp_cols=16 warp_depth=16 stages=2 step_ns=68 tile_ns=34 step_wait_ns=297 tile_wait_ns=3118 launch_ns=1679 sum_ns=3329 mb_ns=720 groups_per_unit=32"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nn,matrix_product_nt float modelled vector_width=4 family=tiled group_rows=16 group_cols=8 item_rows=8 item_cols=16 tile_depth=16 resident_groups=2 step_ns=1306 tile_ns=3893 step_wait_ns=2867 tile_wait_ns=935 launch_ns=2669 sum_ns=1544 mb_ns=184 groups_per_unit=2"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product float modelled family=warpgroup tile_cols=128 tile_depth=64 stages=3 step_ns=1359 tile_ns=3937 step_wait_ns=849 tile_wait_ns=7657 launch_ns=1652 sum_ns=2567 mb_ns=352 pack_mb_ns=521 groups_per_unit=4"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=128 tile_cols=64 tile_depth=16 warp_rows=64 warp_cols=32 warp_depth=16 stages=3 step_ns=720 tile_ns=1521 step_wait_ns=880 tile_wait_ns=2347 launch_ns=3113 sum_ns=6363 mb_ns=328 groups_per_unit=2"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=128 tile_cols=48 tile_depth=16 warp_rows=32 warp_cols=48 warp_depth=16 stages=2 step_ns=595 tile_ns=972 step_wait_ns=723 tile_wait_ns=2620 launch_ns=3234 sum_ns=6404 mb_ns=308 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=128 tile_cols=24 tile_depth=16 warp_rows=32 warp_cols=24 warp_depth=16 stages=3 step_ns=458 tile_ns=719 step_wait_ns=335 tile_wait_ns=4832 launch_ns=2004 sum_ns=5993 mb_ns=319 groups_per_unit=8"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=128 tile_cols=16 tile_depth=16 warp_rows=32 warp_cols=16 warp_depth=16 stages=3 step_ns=416 tile_ns=502 step_wait_ns=97 tile_wait_ns=4200 launch_ns=2566 sum_ns=5836 mb_ns=292 groups_per_unit=12"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=128 tile_cols=8 tile_depth=16 warp_rows=32 warp_cols=8 warp_depth=16 stages=3 step_ns=377 tile_ns=275 step_wait_ns=56 tile_wait_ns=4499 launch_ns=1955 sum_ns=5188 mb_ns=305 groups_per_unit=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=64 tile_cols=64 tile_depth=16 warp_rows=32 warp_cols=32 warp_depth=16 stages=3 step_ns=446 tile_ns=546 step_wait_ns=393 tile_wait_ns=3081 launch_ns=3111 sum_ns=5603 mb_ns=312 groups_per_unit=32"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=64 tile_cols=64 tile_depth=8 warp_rows=32 warp_cols=32 warp_depth=8 stages=3 step_ns=226 tile_ns=510 step_wait_ns=291 tile_wait_ns=2915 launch_ns=3080 sum_ns=5284 mb_ns=349 groups_per_unit=12"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=64 tile_cols=40 tile_depth=32 warp_rows=32 warp_cols=40 warp_depth=16 stages=2 step_ns=627 tile_ns=801 step_wait_ns=757 tile_wait_ns=1749 launch_ns=3332 sum_ns=4042 mb_ns=294 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=64 tile_cols=32 tile_depth=8 warp_rows=32 warp_cols=16 warp_depth=8 stages=2 step_ns=164 tile_ns=310 step_wait_ns=428 tile_wait_ns=1648 launch_ns=3024 sum_ns=4403 mb_ns=360 groups_per_unit=8"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=128 tile_cols=16 tile_depth=8 warp_rows=32 warp_cols=16 warp_depth=8 stages=2 step_ns=230 tile_ns=396 step_wait_ns=477 tile_wait_ns=3522 launch_ns=2200 sum_ns=5145 mb_ns=334 groups_per_unit=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=64 tile_cols=32 tile_depth=32 warp_rows=32 warp_cols=32 warp_depth=16 stages=3 step_ns=536 tile_ns=781 step_wait_ns=504 tile_wait_ns=1674 launch_ns=3570 sum_ns=5229 mb_ns=260 groups_per_unit=2"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=64 tile_cols=16 tile_depth=32 warp_rows=16 warp_cols=16 warp_depth=32 stages=3 step_ns=481 tile_ns=199 step_wait_ns=100 tile_wait_ns=4163 launch_ns=2637 sum_ns=5196 mb_ns=303 groups_per_unit=8"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=64 tile_cols=24 tile_depth=32 warp_rows=16 warp_cols=24 warp_depth=32 stages=2 step_ns=552 tile_ns=242 step_wait_ns=570 tile_wait_ns=4162 launch_ns=2391 sum_ns=3570 mb_ns=333 groups_per_unit=8"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=32 tile_cols=16 tile_depth=64 warp_rows=32 warp_cols=16 warp_depth=16 stages=3 step_ns=514 tile_ns=476 step_wait_ns=110 tile_wait_ns=4080 launch_ns=2933 sum_ns=5390 mb_ns=260 groups_per_unit=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=16 tile_cols=8 tile_depth=128 warp_rows=16 warp_cols=8 warp_depth=32 stages=3 step_ns=514 tile_ns=380 step_wait_ns=96 tile_wait_ns=5090 launch_ns=2445 sum_ns=5345 mb_ns=313 groups_per_unit=32"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=16 tile_cols=8 tile_depth=4 warp_rows=16 warp_cols=8 warp_depth=4 stages=2 step_ns=26 tile_ns=50 step_wait_ns=357 tile_wait_ns=54 launch_ns=4107 sum_ns=4125 mb_ns=695 groups_per_unit=24"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=warpgroup tile_cols=128 tile_depth=32 stages=3 step_ns=1943 tile_ns=1580 step_wait_ns=1897 tile_wait_ns=5867 launch_ns=2430 sum_ns=1600 mb_ns=276 pack_mb_ns=544 groups_per_unit=1"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=32 tile_cols=32 tile_depth=32 warp_rows=32 warp_cols=32 warp_depth=8 stages=3 step_ns=393 tile_ns=279 step_wait_ns=51 tile_wait_ns=4000 launch_ns=2796 sum_ns=4375 mb_ns=286 groups_per_unit=8"},
    {&source_of_nvidia_gpu_hopper_any_2, "matrix_product_tn,matrix_product_tt float modelled vector_width=4 family=tiled group_rows=16 group_cols=16 item_rows=8 item_cols=16 tile_depth=8 resident_groups=1 step_ns=1350 tile_ns=6900 launch_ns=2700 sum_ns=1000000000 mb_ns=200"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nn,matrix_product_nt float large vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=8 item_rows=8 item_cols=16 tile_depth=16 resident_groups=2"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_tn,matrix_product_tt float large vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=16 item_rows=8 item_cols=16 tile_depth=8 resident_groups=1"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nn,matrix_product_nt,matrix_product_tt float medium vector_width=4 groups_per_unit=6 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=16 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_tn float medium vector_width=4 groups_per_unit=6 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=16 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nn float small vector_width=4 family=tiled group_rows=16 group_cols=4 item_rows=4 item_cols=4 tile_depth=32"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nt float small vector_width=4 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=4 tile_depth=32"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_tn float small vector_width=4 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=4 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_tt float small vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=4 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nn,matrix_product_nt float tiny vector_width=4 groups_per_unit=2 family=tiled group_rows=8 group_cols=4 item_rows=4 item_cols=4 tile_depth=8"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_tn float tiny vector_width=2 groups_per_unit=3 family=tiled group_rows=8 group_cols=4 item_rows=4 item_cols=4 tile_depth=8"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_tt float tiny vector_width=4 groups_per_unit=2 family=tiled group_rows=4 group_cols=8 item_rows=4 item_cols=2 tile_depth=8"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nn float deep vector_width=2 groups_per_unit=2 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=4 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nt float deep vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=4 item_rows=4 item_cols=8 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_tn,matrix_product_tt float deep vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=4 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any, "products float skinny vector_width=4 groups_per_unit=3 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=16 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nn float skinny64 vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nt float skinny64 vector_width=4 groups_per_unit=3 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_tn float skinny64 vector_width=4 groups_per_unit=3 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=8 tile_depth=8 resident_groups=4"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_tt float skinny64 vector_width=4 groups_per_unit=3 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=8 tile_depth=8 resident_groups=3"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nn float skinny32 vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nt float skinny32 vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=4 item_rows=8 item_cols=8 tile_depth=16 resident_groups=1"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_tn,matrix_product_tt float skinny32 vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=8"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nn float skinny16 vector_width=4 groups_per_unit=4 family=tiled group_rows=16 group_cols=4 item_rows=8 item_cols=4 tile_depth=32"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nt float skinny16 vector_width=4 groups_per_unit=4 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=4 tile_depth=32"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_tn,matrix_product_tt float skinny16 vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=4 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_vector_n double any vector_width=2 group_size=1024 group_lanes=32 item_lines=4 groups_per_unit=1"},
    {&source_of_nvidia_gpu_hopper_any, "scalar_reduction double any vector_width=2 group_size=1024 group_lanes=1024 item_vectors=4 groups_per_unit=2"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product float,complex_float large,skinny,deep family=warpgroup tile_cols=128 tile_depth=64 stages=3"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product half large,skinny,deep family=warpgroup tile_cols=256 tile_depth=64 stages=4"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double,complex_double large,skinny,deep family=warpgroup tile_cols=128 tile_depth=32 stages=3"},
    {&source_of_nvidia_gpu_hopper_any, "residue_product double any family=warpgroup tile_depth=128 stages=4 least_side=2100"},
    {&source_of_nvidia_gpu_hopper_any, "residue_product complex_double any family=warpgroup tile_depth=128 stages=4 least_side=1050"},
    {&source_of_nvidia_gpu_hopper_any, "cholesky_block float,double,complex_float,complex_double any group_size=256 item_rows=4"},
    {&source_of_nvidia_gpu_hopper_any, "sparse_product float,double any group_size=128 groups_per_unit=8 resident_groups=12"},
    {&source_of_nvidia_gpu_hopper_any, "radix_sort int32,float any group_size=256 item_rows=23 groups_per_unit=12 resident_groups=2"},
    {&source_of_nvidia_gpu_hopper_any_3, "matrix_vector_n float any vector_width=4 group_size=256 group_lanes=32 item_lines=4 groups_per_unit=4 resident_groups=4"},
    {&source_of_nvidia_gpu_hopper_any_3, "matrix_vector_t float any vector_width=4 group_size=64 group_lanes=64 item_vectors=4 groups_per_unit=16"},
    {&source_of_nvidia_gpu_hopper_any_3, "symmetric_product float,double any group_size=64 resident_groups=4"},
};
inline constexpr source_entry source_of_nvidia_gpu_hopper_h100_80gb_hbm3 = {evidence::estimated, "to stay as the generic rows, which the wider class above would hide"};
inline constexpr row_entry rows_of_nvidia_gpu_hopper_h100_80gb_hbm3[] = {
    {&source_of_nvidia_gpu_hopper_any_3, "matrix_product_nn,matrix_product_nt float large vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=8 item_rows=8 item_cols=16 tile_depth=16 resident_groups=2"},
    {&source_of_nvidia_gpu_hopper_any_3, "matrix_product_tn,matrix_product_tt float large vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=16 item_rows=8 item_cols=16 tile_depth=8 resident_groups=1"},
    {&source_of_nvidia_gpu_hopper_any_3, "products float medium vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_3, "matrix_product_nn,matrix_product_tn,matrix_product_tt float small vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=4 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_3, "matrix_product_nt float small vector_width=4 family=tiled group_rows=8 group_cols=8 item_rows=4 item_cols=4 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_3, "matrix_product_nn,matrix_product_tn float tiny vector_width=2 groups_per_unit=2 family=tiled group_rows=4 group_cols=8 item_rows=4 item_cols=2 tile_depth=8"},
    {&source_of_nvidia_gpu_hopper_any_3, "matrix_product_nt,matrix_product_tt float tiny vector_width=4 groups_per_unit=2 family=tiled group_rows=4 group_cols=8 item_rows=4 item_cols=2 tile_depth=8"},
    {&source_of_nvidia_gpu_hopper_any_3, "matrix_product_nn,matrix_product_nt,matrix_product_tt float deep vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_3, "matrix_product_tn float deep vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=16 item_rows=4 item_cols=4 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_3, "products float skinny vector_width=4 groups_per_unit=3 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=16 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_3, "matrix_product_nn float skinny64 vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_3, "matrix_product_tn float skinny64 vector_width=4 groups_per_unit=3 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=8 tile_depth=16 resident_groups=5"},
    {&source_of_nvidia_gpu_hopper_any_3, "matrix_product_nn,matrix_product_nt,matrix_product_tn float skinny32 vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_3, "matrix_product_nn,matrix_product_tn float skinny16 vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=4 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_h100_80gb_hbm3, "matrix_product_nt,matrix_product_tt float skinny64 vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=16 item_rows=4 item_cols=4 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_h100_80gb_hbm3, "matrix_product_tt float skinny32 vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=4 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_h100_80gb_hbm3, "matrix_product_nt,matrix_product_tt float skinny16 vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=4 tile_depth=16"},
};
inline constexpr row_entry rows_of_nvidia_gpu_hopper_h200[] = {
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nn,matrix_product_nt float large vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=8 item_rows=8 item_cols=16 tile_depth=16 resident_groups=2"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_tn,matrix_product_tt float large vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=16 item_rows=8 item_cols=16 tile_depth=8 resident_groups=1"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nn,matrix_product_nt,matrix_product_tt float medium vector_width=4 groups_per_unit=6 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=16 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_tn float medium vector_width=4 groups_per_unit=6 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=16 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nn float small vector_width=4 family=tiled group_rows=16 group_cols=4 item_rows=4 item_cols=4 tile_depth=32"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nt float small vector_width=4 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=4 tile_depth=32"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_tn float small vector_width=4 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=4 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_tt float small vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=4 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nn,matrix_product_nt float tiny vector_width=4 groups_per_unit=2 family=tiled group_rows=8 group_cols=4 item_rows=4 item_cols=4 tile_depth=8"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_tn float tiny vector_width=2 groups_per_unit=3 family=tiled group_rows=8 group_cols=4 item_rows=4 item_cols=4 tile_depth=8"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_tt float tiny vector_width=4 groups_per_unit=2 family=tiled group_rows=4 group_cols=8 item_rows=4 item_cols=2 tile_depth=8"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nn float deep vector_width=2 groups_per_unit=2 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=4 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nt float deep vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=4 item_rows=4 item_cols=8 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_tn,matrix_product_tt float deep vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=4 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any, "products float skinny vector_width=4 groups_per_unit=3 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=16 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nn float skinny64 vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nt float skinny64 vector_width=4 groups_per_unit=3 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_tn float skinny64 vector_width=4 groups_per_unit=3 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=8 tile_depth=8 resident_groups=4"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_tt float skinny64 vector_width=4 groups_per_unit=3 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=8 tile_depth=8 resident_groups=3"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nn float skinny32 vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nt float skinny32 vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=4 item_rows=8 item_cols=8 tile_depth=16 resident_groups=1"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_tn,matrix_product_tt float skinny32 vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=8"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nn float skinny16 vector_width=4 groups_per_unit=4 family=tiled group_rows=16 group_cols=4 item_rows=8 item_cols=4 tile_depth=32"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nt float skinny16 vector_width=4 groups_per_unit=4 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=4 tile_depth=32"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_tn,matrix_product_tt float skinny16 vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=4 tile_depth=16"},
};
inline constexpr device_entry devices_of_nvidia_gpu_hopper[] = {
    {.name = "", .rows = rows_of_nvidia_gpu_hopper_any},
    {.name = "h100 80gb hbm3", .rows = rows_of_nvidia_gpu_hopper_h100_80gb_hbm3},
    {.name = "h200", .rows = rows_of_nvidia_gpu_hopper_h200},
};
inline constexpr source_entry source_of_nvidia_gpu_kepler_any = {evidence::inherited, "from ViennaCL 1.5.2 (MIT licence), for the GeForce GTX 680"};
inline constexpr row_entry rows_of_nvidia_gpu_kepler_any[] = {
    {&source_of_nvidia_gpu_kepler_any, "vector_saxpy 32bit any vector_width=1 group_size=256 group_lanes=256"},
    {&source_of_nvidia_gpu_kepler_any, "matrix_saxpy 32bit any vector_width=1 group_size=256 group_lanes=16"},
    {&source_of_nvidia_gpu_kepler_any, "scalar_reduction 32bit any vector_width=4 group_size=64 group_lanes=64 item_vectors=16 groups_per_unit=32"},
    {&source_of_nvidia_gpu_kepler_any, "matrix_vector_t 32bit any vector_width=1 group_size=256 group_lanes=256 item_vectors=4 groups_per_unit=32"},
    {&source_of_nvidia_gpu_kepler_any, "matrix_vector_n 32bit any vector_width=1 group_size=256 group_lanes=64 item_lines=4 groups_per_unit=8"},
    {&source_of_nvidia_gpu_kepler_any, "matrix_product_nn 32bit large family=tiled vector_width=1 group_rows=64 group_cols=2 item_rows=2 item_cols=8 tile_depth=32 groups_per_unit=2"},
    {&source_of_nvidia_gpu_kepler_any, "matrix_product_nt 32bit large family=tiled vector_width=1 group_rows=16 group_cols=8 item_rows=8 item_cols=4 tile_depth=32 groups_per_unit=2"},
    {&source_of_nvidia_gpu_kepler_any, "matrix_product_tn 32bit large family=tiled vector_width=1 group_rows=32 group_cols=4 item_rows=4 item_cols=4 tile_depth=32 groups_per_unit=2"},
    {&source_of_nvidia_gpu_kepler_any, "matrix_product_tt 32bit large family=tiled vector_width=1 group_rows=16 group_cols=4 item_rows=8 item_cols=8 tile_depth=32 groups_per_unit=2"},
    {&source_of_nvidia_gpu_kepler_any, "vector_saxpy 64bit any vector_width=2 group_size=64 group_lanes=64"},
    {&source_of_nvidia_gpu_kepler_any, "matrix_saxpy 64bit any vector_width=2 group_size=256 group_lanes=16"},
    {&source_of_nvidia_gpu_kepler_any, "scalar_reduction 64bit any vector_width=2 group_size=64 group_lanes=64 item_vectors=16 groups_per_unit=32"},
    {&source_of_nvidia_gpu_kepler_any, "matrix_vector_t 64bit any vector_width=1 group_size=128 group_lanes=128 item_vectors=4 groups_per_unit=32"},
    {&source_of_nvidia_gpu_kepler_any, "matrix_vector_n 64bit any vector_width=1 group_size=512 group_lanes=16 item_lines=4 groups_per_unit=32"},
    {&source_of_nvidia_gpu_kepler_any, "matrix_product_nn 64bit large family=tiled vector_width=1 group_rows=32 group_cols=8 item_rows=8 item_cols=2 tile_depth=8 groups_per_unit=2"},
    {&source_of_nvidia_gpu_kepler_any, "matrix_product_nt 64bit large family=tiled vector_width=1 group_rows=4 group_cols=64 item_rows=8 item_cols=2 tile_depth=16 groups_per_unit=2"},
    {&source_of_nvidia_gpu_kepler_any, "matrix_product_tn 64bit large family=tiled vector_width=1 group_rows=32 group_cols=4 item_rows=4 item_cols=4 tile_depth=16 groups_per_unit=2"},
    {&source_of_nvidia_gpu_kepler_any, "matrix_product_tt 64bit large family=tiled vector_width=1 group_rows=16 group_cols=4 item_rows=8 item_cols=8 tile_depth=16 groups_per_unit=2"},
};
inline constexpr device_entry devices_of_nvidia_gpu_kepler[] = {
    {.name = "", .rows = rows_of_nvidia_gpu_kepler_any},
    {.name = "geforce gtx 680", .rows = rows_of_nvidia_gpu_kepler_any},
};
inline constexpr row_entry rows_of_nvidia_gpu_maxwell_any[] = {
    {&source_of_amd_gpu_rdna1_any, "products float large family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=8 item_cols=8 tile_depth=8 groups_per_unit=2"},
    {&source_of_nvidia_gpu_ada_any, "symmetric_product float,double any group_size=64 resident_groups=4"},
};
inline constexpr device_entry devices_of_nvidia_gpu_maxwell[] = {{.name = "", .rows = rows_of_nvidia_gpu_maxwell_any},};
inline constexpr architecture_entry architectures_of_nvidia_gpu[] = {
    {.name = "", .devices = devices_of_nvidia_gpu_any},
    {.name = "ada", .devices = devices_of_nvidia_gpu_ada},
    {.name = "ampere", .devices = devices_of_nvidia_gpu_ampere},
    {.name = "blackwell", .devices = devices_of_nvidia_gpu_blackwell},
    {.name = "fermi", .devices = devices_of_nvidia_gpu_fermi},
    {.name = "hopper", .devices = devices_of_nvidia_gpu_hopper},
    {.name = "kepler", .devices = devices_of_nvidia_gpu_kepler},
    {.name = "maxwell", .devices = devices_of_nvidia_gpu_maxwell},
    {.name = "pascal", .devices = devices_of_nvidia_gpu_maxwell},
    {.name = "turing", .devices = devices_of_nvidia_gpu_maxwell},
    {.name = "volta", .devices = devices_of_nvidia_gpu_maxwell},
};
inline constexpr type_entry types_of_nvidia[] = {{.type = device_type::gpu, .architectures = architectures_of_nvidia_gpu},};
inline constexpr source_entry source_of_pocl_cpu_avx2_any = {evidence::measured, "on pthread-haswell-AMD EPYC, driver 3.1+debian"};
inline constexpr row_entry rows_of_pocl_cpu_avx2_any[] = {
    {&source_of_pocl_cpu_avx2_any, "products float large vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768"},
    {&source_of_pocl_cpu_avx2_any, "matrix_product_nn,matrix_product_nt float skinny vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=128 tile_rows=1536 tile_cols=384"},
    {&source_of_pocl_cpu_avx2_any, "matrix_product_tn,matrix_product_tt float skinny vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768"},
    {&source_of_pocl_cpu_avx2_any, "matrix_product_nn,matrix_product_nt float skinny64 vector_width=8 item_rows=24 item_cols=4 tile_depth=128 block_rows=240 tile_rows=1536 tile_cols=384"},
    {&source_of_pocl_cpu_avx2_any, "matrix_product_tn,matrix_product_tt float skinny64 vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768"},
    {&source_of_pocl_cpu_avx2_any, "matrix_product_nn,matrix_product_nt,matrix_product_tn float skinny32 vector_width=8 item_rows=24 item_cols=4 tile_depth=192 block_rows=192 tile_rows=768 tile_cols=768"},
    {&source_of_pocl_cpu_avx2_any, "matrix_product_tt float skinny32 vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768"},
    {&source_of_pocl_cpu_avx2_any, "matrix_product_nn float skinny16 vector_width=8 item_rows=24 item_cols=4 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768"},
    {&source_of_pocl_cpu_avx2_any, "matrix_product_nt,matrix_product_tn float skinny16 vector_width=8 item_rows=24 item_cols=4 tile_depth=192 block_rows=192 tile_rows=768 tile_cols=768"},
    {&source_of_pocl_cpu_avx2_any, "matrix_product_tt float skinny16 vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768"},
    {&source_of_pocl_cpu_avx2_any, "matrix_product_nn,matrix_product_tt double large vector_width=4 item_rows=8 item_cols=6 tile_depth=384 block_rows=96 tile_rows=1536 tile_cols=768"},
    {&source_of_pocl_cpu_avx2_any, "matrix_product_nt double large vector_width=4 item_rows=8 item_cols=6 tile_depth=256 block_rows=96 tile_rows=768 tile_cols=768"},
    {&source_of_pocl_cpu_avx2_any, "matrix_product_tn double large vector_width=4 item_rows=8 item_cols=6 tile_depth=384 tile_rows=1536 tile_cols=768"},
};
inline constexpr device_entry devices_of_pocl_cpu_avx2[] = {
    {.name = "", .rows = rows_of_pocl_cpu_avx2_any},
    {.name = "epyc", .rows = rows_of_pocl_cpu_avx2_any},
};
inline constexpr source_entry source_of_pocl_cpu_avx512_any = {evidence::measured, "on pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.00GHz, driver 3.1+debian"};
inline constexpr source_entry source_of_pocl_cpu_avx512_any_2 = {evidence::estimated, "as the generic rows, since the wide tiles above were timed only on large products"};
inline constexpr row_entry rows_of_pocl_cpu_avx512_any[] = {
    {&source_of_pocl_cpu_avx512_any, "products float large vector_width=16 item_rows=48 item_cols=8 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768"},
    {&source_of_pocl_cpu_avx512_any, "products double large vector_width=8 item_rows=32 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768"},
    {&source_of_pocl_cpu_avx512_any, "products complex_double large vector_width=8 item_rows=16 item_cols=6 tile_depth=192 block_rows=192 tile_rows=768 tile_cols=768"},
    {&source_of_pocl_cpu_avx512_any_2, "products float medium vector_width=16 item_rows=32 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768"},
    {&source_of_pocl_cpu_avx512_any_2, "products double medium vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=96 tile_rows=768 tile_cols=768"},
    {&source_of_pocl_cpu_avx512_any_2, "products complex_double medium vector_width=4 item_rows=4 item_cols=6 tile_depth=256 block_rows=96 tile_rows=768 tile_cols=768"},
};
inline constexpr source_entry source_of_pocl_cpu_avx512_epyc = {evidence::measured, "on pthread-skylake-avx512-AMD EPYC, driver 3.1+debian"};
inline constexpr row_entry rows_of_pocl_cpu_avx512_epyc[] = {
    {&source_of_pocl_cpu_avx512_epyc, "products float large vector_width=16 item_rows=16 item_cols=8 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768"},
    {&source_of_pocl_cpu_avx512_epyc, "products float skinny vector_width=16 item_rows=16 item_cols=8 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768"},
    {&source_of_pocl_cpu_avx512_epyc, "products double large vector_width=8 item_rows=8 item_cols=4 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768"},
    {&source_of_pocl_cpu_avx512_epyc, "products complex_float large vector_width=8 item_rows=16 item_cols=4 tile_depth=128 block_rows=192 tile_rows=768 tile_cols=768"},
    {&source_of_pocl_cpu_avx512_epyc, "matrix_product_nn,matrix_product_nt complex_double large vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768"},
};
inline constexpr device_entry devices_of_pocl_cpu_avx512[] = {
    {.name = "", .rows = rows_of_pocl_cpu_avx512_any},
    {.name = "epyc", .rows = rows_of_pocl_cpu_avx512_epyc},
};
inline constexpr architecture_entry architectures_of_pocl_cpu[] = {
    {.name = "avx2", .devices = devices_of_pocl_cpu_avx2},
    {.name = "avx512", .devices = devices_of_pocl_cpu_avx512},
};
inline constexpr type_entry types_of_pocl[] = {{.type = device_type::cpu, .architectures = architectures_of_pocl_cpu},};

inline constexpr vendor_entry vendors[] = {
    {.name = "", .types = types_of_any},
    {.name = "amd", .types = types_of_amd},
    {.name = "apple", .types = types_of_apple},
    {.name = "arm", .types = types_of_arm},
    {.name = "intel", .types = types_of_intel},
    {.name = "nvidia", .types = types_of_nvidia},
    {.name = "pocl", .types = types_of_pocl},
    {.name = "qualcomm", .types = types_of_arm},
};

}  // namespace kiln::profiles::database
// clang-format on
