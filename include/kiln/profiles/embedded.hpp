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
    {&source_of_nvidia_gpu_any_any, "chained_substitution float,double,complex_float,complex_double any group_size=256"},
};
inline constexpr device_entry devices_of_nvidia_gpu_any[] = {{.name = "", .rows = rows_of_nvidia_gpu_any_any},};
inline constexpr source_entry source_of_nvidia_gpu_ada_any = {evidence::estimated, "from the H100, which has the same compiler"};
inline constexpr source_entry source_of_nvidia_gpu_ada_any_2 = {evidence::estimated, "from the rates of the matrix units"};
inline constexpr row_entry rows_of_nvidia_gpu_ada_any[] = {
    {&source_of_amd_gpu_rdna1_any, "products float large family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=8 item_cols=8 tile_depth=8 groups_per_unit=2"},
    {&source_of_nvidia_gpu_ada_any, "symmetric_product float,double any group_size=64 resident_groups=4"},
    {&source_of_nvidia_gpu_ada_any_2, "matrix_unit_product half large,skinny,deep family=warp tile_cols=128 tile_depth=32 stages=2"},
};
inline constexpr device_entry devices_of_nvidia_gpu_ada[] = {{.name = "", .rows = rows_of_nvidia_gpu_ada_any},};
inline constexpr row_entry rows_of_nvidia_gpu_ampere_a100_80gb_pcie[] = {
    {&source_of_nvidia_gpu_ada_any_2, "matrix_unit_product float,complex_float large,skinny,deep family=warp tile_cols=128 tile_depth=16 stages=2"},
    {&source_of_nvidia_gpu_ada_any_2, "matrix_unit_product double,complex_double large,skinny,deep family=warp tile_cols=128 tile_depth=8 stages=2"},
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
inline constexpr source_entry source_of_nvidia_gpu_hopper_any_2 = {evidence::measured, "on NVIDIA H100 80GB HBM3, driver 580.178.04"};
inline constexpr row_entry rows_of_nvidia_gpu_hopper_any[] = {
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
    {&source_of_nvidia_gpu_hopper_any, "residue_product complex_double any family=warpgroup tile_depth=128 stages=4 least_side=1000"},
    {&source_of_nvidia_gpu_hopper_any_2, "matrix_vector_n float any vector_width=4 group_size=256 group_lanes=32 item_lines=4 groups_per_unit=4 resident_groups=4"},
    {&source_of_nvidia_gpu_hopper_any_2, "matrix_vector_t float any vector_width=4 group_size=64 group_lanes=64 item_vectors=4 groups_per_unit=16"},
    {&source_of_nvidia_gpu_hopper_any_2, "symmetric_product float,double any group_size=64 resident_groups=4"},
};
inline constexpr source_entry source_of_nvidia_gpu_hopper_h100_80gb_hbm3 = {evidence::estimated, "to stay as the generic rows, which the wider class above would hide"};
inline constexpr row_entry rows_of_nvidia_gpu_hopper_h100_80gb_hbm3[] = {
    {&source_of_nvidia_gpu_hopper_any_2, "matrix_product_nn,matrix_product_nt float large vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=8 item_rows=8 item_cols=16 tile_depth=16 resident_groups=2"},
    {&source_of_nvidia_gpu_hopper_any_2, "matrix_product_tn,matrix_product_tt float large vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=16 item_rows=8 item_cols=16 tile_depth=8 resident_groups=1"},
    {&source_of_nvidia_gpu_hopper_any_2, "products float medium vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_2, "matrix_product_nn,matrix_product_tn,matrix_product_tt float small vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=4 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_2, "matrix_product_nt float small vector_width=4 family=tiled group_rows=8 group_cols=8 item_rows=4 item_cols=4 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_2, "matrix_product_nn,matrix_product_tn float tiny vector_width=2 groups_per_unit=2 family=tiled group_rows=4 group_cols=8 item_rows=4 item_cols=2 tile_depth=8"},
    {&source_of_nvidia_gpu_hopper_any_2, "matrix_product_nt,matrix_product_tt float tiny vector_width=4 groups_per_unit=2 family=tiled group_rows=4 group_cols=8 item_rows=4 item_cols=2 tile_depth=8"},
    {&source_of_nvidia_gpu_hopper_any_2, "matrix_product_nn,matrix_product_nt,matrix_product_tt float deep vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_2, "matrix_product_tn float deep vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=16 item_rows=4 item_cols=4 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_2, "products float skinny vector_width=4 groups_per_unit=3 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=16 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_2, "matrix_product_nn float skinny64 vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_2, "matrix_product_tn float skinny64 vector_width=4 groups_per_unit=3 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=8 tile_depth=16 resident_groups=5"},
    {&source_of_nvidia_gpu_hopper_any_2, "matrix_product_nn,matrix_product_nt,matrix_product_tn float skinny32 vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_2, "matrix_product_nn,matrix_product_tn float skinny16 vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=4 tile_depth=16"},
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
