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
    {&source_of_any_cpu_avx512_any, "products complex_float any family=blocked vector_width=8 item_rows=16 item_cols=4 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768 joined_parts=1"},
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
inline constexpr source_entry source_of_amd_gpu_any_any = {evidence::estimated, "from the compiler's spills; compiled, not run"};
inline constexpr row_entry rows_of_amd_gpu_any_any[] = {
    {&source_of_amd_gpu_any_any, "lu_panel float,double,complex_float any group_size=256 strip_bytes=192"},
    {&source_of_amd_gpu_any_any, "lu_panel complex_double any group_size=256 strip_bytes=256"},
    {&source_of_amd_gpu_any_any, "qr_panel complex_float any group_size=128 panel_cols=16 block_cols=256 groups_per_unit=2"},
    {&source_of_amd_gpu_any_any, "qr_panel complex_double any group_size=128 panel_cols=8 block_cols=256 groups_per_unit=2"},
    {&source_of_amd_gpu_any_any, "reduction_panel complex_double any group_size=256 tile_cols=32 panel_cols=16 block_cols=256"},
    {&source_of_amd_gpu_any_any, "substitution complex_double any group_size=256 step_rows=4"},
    {&source_of_amd_gpu_any_any, "symmetric_product complex_float any group_size=64 pass_cols=16"},
    {&source_of_amd_gpu_any_any, "symmetric_product complex_double any group_size=64 pass_cols=8"},
};
inline constexpr device_entry devices_of_amd_gpu_any[] = {{.name = "", .rows = rows_of_amd_gpu_any_any},};
inline constexpr source_entry source_of_amd_gpu_cdna1_any = {evidence::estimated, "from the wavefront and the register file; compiled, not run"};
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
inline constexpr source_entry source_of_amd_gpu_rdna1_any = {evidence::estimated, "from the size of the register file; compiled, not run"};
inline constexpr row_entry rows_of_amd_gpu_rdna1_any[] = {{&source_of_amd_gpu_rdna1_any, "products float large family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=8 item_cols=8 tile_depth=8 groups_per_unit=2"},};
inline constexpr device_entry devices_of_amd_gpu_rdna1[] = {{.name = "", .rows = rows_of_amd_gpu_rdna1_any},};
inline constexpr row_entry rows_of_amd_gpu_sea_islands_any[] = {
    {&source_of_amd_gpu_cdna1_any, "matrix_vector_n 32bit any vector_width=4 group_size=256 group_lanes=64 item_lines=4 groups_per_unit=4"},
    {&source_of_amd_gpu_cdna1_any, "matrix_vector_n 64bit any vector_width=2 group_size=256 group_lanes=64 item_lines=4 groups_per_unit=4"},
    {&source_of_amd_gpu_cdna1_any, "products float large family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=8 item_cols=4 tile_depth=8 groups_per_unit=2"},
    {&source_of_amd_gpu_cdna1_any, "products double large family=tiled vector_width=2 group_rows=16 group_cols=16 item_rows=4 item_cols=4 tile_depth=8 groups_per_unit=2"},
};
inline constexpr device_entry devices_of_amd_gpu_sea_islands[] = {{.name = "", .rows = rows_of_amd_gpu_sea_islands_any},};
inline constexpr source_entry source_of_amd_gpu_southern_islands_any = {evidence::inherited, "from ViennaCL 1.5.2 (MIT licence), for the Tahiti; compiled, not run"};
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
    {.name = "", .devices = devices_of_amd_gpu_any},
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
inline constexpr row_entry rows_of_intel_gpu_any_any[] = {
    {&source_of_amd_gpu_any_any, "products 64bit skinny16,skinny32 family=tiled vector_width=2 group_rows=32 group_cols=8 item_rows=2 item_cols=2 tile_depth=8 groups_per_unit=2"},
    {&source_of_amd_gpu_any_any, "products 64bit any family=tiled vector_width=2 group_rows=16 group_cols=16 item_rows=4 item_cols=2 tile_depth=8 groups_per_unit=2"},
    {&source_of_amd_gpu_any_any, "products complex_double skinny16 family=tiled vector_width=1 group_rows=32 group_cols=8 item_rows=2 item_cols=2 tile_depth=8 groups_per_unit=2"},
    {&source_of_amd_gpu_any_any, "products complex_double any family=tiled vector_width=1 group_rows=16 group_cols=16 item_rows=2 item_cols=2 tile_depth=8 groups_per_unit=2"},
    {&source_of_amd_gpu_any_any, "cholesky_block double,complex_float any group_size=256 item_cols=4"},
    {&source_of_amd_gpu_any_any, "member_cholesky complex_double any group_size=32 tile_cols=32 panel_cols=4"},
    {&source_of_amd_gpu_any_any, "member_lu complex_double any group_size=32 tile_cols=32 panel_cols=4"},
    {&source_of_amd_gpu_any_any, "reduction_panel complex_double any group_size=256 tile_cols=32 panel_cols=16 block_cols=256"},
    {&source_of_amd_gpu_any_any, "lu_panel all any group_size=256 strip_bytes=128"},
    {&source_of_amd_gpu_any_any, "qr_panel double,complex_float any group_size=128 panel_cols=16 block_cols=256 groups_per_unit=2"},
    {&source_of_amd_gpu_any_any, "qr_panel complex_double any group_size=128 panel_cols=8 block_cols=256 groups_per_unit=2"},
    {&source_of_amd_gpu_any_any, "radix_sort int32,int64,float any group_size=256 item_rows=3 groups_per_unit=16"},
    {&source_of_amd_gpu_any_any, "radix_sort double any group_size=256 item_rows=5 groups_per_unit=16"},
    {&source_of_amd_gpu_any_any, "substitution complex_double any group_size=256 group_cols=8 step_rows=4"},
    {&source_of_amd_gpu_any_any, "symmetric_product double,complex_float any group_size=64 pass_cols=16"},
    {&source_of_amd_gpu_any_any, "symmetric_product complex_double any group_size=64 pass_cols=8"},
};
inline constexpr device_entry devices_of_intel_gpu_any[] = {{.name = "", .rows = rows_of_intel_gpu_any_any},};
inline constexpr source_entry source_of_intel_gpu_gen_any = {evidence::estimated, "from the register file and local memory; compiled, not run"};
inline constexpr row_entry rows_of_intel_gpu_gen_any[] = {
    {&source_of_intel_gpu_gen_any, "products 32bit large family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=4 item_cols=4 tile_depth=8 groups_per_unit=2"},
    {&source_of_intel_gpu_gen_any, "products 64bit large family=tiled vector_width=2 group_rows=16 group_cols=16 item_rows=4 item_cols=2 tile_depth=8 groups_per_unit=2"},
};
inline constexpr device_entry devices_of_intel_gpu_gen[] = {{.name = "", .rows = rows_of_intel_gpu_gen_any},};
inline constexpr row_entry rows_of_intel_gpu_xe2_any[] = {{&source_of_intel_gpu_gen_any, "products float large family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=8 item_cols=4 tile_depth=8 groups_per_unit=2"},};
inline constexpr device_entry devices_of_intel_gpu_xe2[] = {{.name = "", .rows = rows_of_intel_gpu_xe2_any},};
inline constexpr architecture_entry architectures_of_intel_gpu[] = {
    {.name = "", .devices = devices_of_intel_gpu_any},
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
inline constexpr source_entry source_of_nvidia_gpu_any_any_2 = {evidence::estimated, "from the H200; compiled, not run"};
inline constexpr row_entry rows_of_nvidia_gpu_any_any[] = {
    {&source_of_nvidia_gpu_any_any, "cooperative_lu_panel float,double,complex_float,complex_double any group_size=256"},
    {&source_of_nvidia_gpu_any_any, "cooperative_tridiagonal float,double,complex_float,complex_double any group_size=256"},
    {&source_of_nvidia_gpu_any_any, "qr_panel float,double,complex_float any group_size=128 panel_cols=32 block_cols=256 groups_per_unit=2 patience=65536"},
    {&source_of_nvidia_gpu_any_any, "qr_panel complex_double any group_size=128 panel_cols=16 block_cols=256 groups_per_unit=2 patience=65536"},
    {&source_of_nvidia_gpu_any_any, "chained_substitution float,double,complex_float,complex_double any group_size=256"},
    {&source_of_nvidia_gpu_any_any_2, "member_lu float,double,complex_float any group_size=64 tile_cols=32 item_cols=32"},
    {&source_of_nvidia_gpu_any_any_2, "member_lu complex_double any group_size=64 tile_cols=32 item_cols=16"},
};
inline constexpr device_entry devices_of_nvidia_gpu_any[] = {{.name = "", .rows = rows_of_nvidia_gpu_any_any},};
inline constexpr source_entry source_of_nvidia_gpu_ada_any = {evidence::estimated, "from the H100, which has the same compiler; compiled, not run"};
inline constexpr source_entry source_of_nvidia_gpu_ada_any_2 = {evidence::estimated, "from the rates of the matrix units; compiled, not run"};
inline constexpr row_entry rows_of_nvidia_gpu_ada_any[] = {
    {&source_of_amd_gpu_rdna1_any, "products float large family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=8 item_cols=8 tile_depth=8 groups_per_unit=2"},
    {&source_of_nvidia_gpu_ada_any, "symmetric_product float,double any group_size=64 resident_groups=4"},
    {&source_of_amd_gpu_any_any, "lu_panel float,double,complex_float any group_size=256 strip_bytes=384"},
    {&source_of_amd_gpu_any_any, "qr_panel float,double any group_size=128 panel_cols=16 block_cols=256 groups_per_unit=2 patience=65536"},
    {&source_of_amd_gpu_any_any, "qr_panel complex_float,complex_double any group_size=128 panel_cols=8 block_cols=256 groups_per_unit=2 patience=65536"},
    {&source_of_amd_gpu_any_any, "reduction_panel complex_double any group_size=256 tile_cols=32 panel_cols=16 block_cols=256"},
    {&source_of_nvidia_gpu_ada_any_2, "matrix_unit_product half large,skinny,deep family=warp tile_cols=128 tile_depth=32 stages=2"},
    {&source_of_nvidia_gpu_ada_any_2, "residue_product double,complex_double any family=warp least_side=384"},
};
inline constexpr device_entry devices_of_nvidia_gpu_ada[] = {{.name = "", .rows = rows_of_nvidia_gpu_ada_any},};
inline constexpr source_entry source_of_nvidia_gpu_ampere_a100_80gb_pcie = {evidence::estimated, "never to pay, beside units that take doubles; compiled, not run"};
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
inline constexpr source_entry source_of_nvidia_gpu_hopper_any_3 = {evidence::estimated, "from its times on batches with sides of 12 to 64, and never split"};
inline constexpr source_entry source_of_nvidia_gpu_hopper_any_4 = {evidence::measured, "on NVIDIA H100 80GB HBM3, driver 580.178.04"};
inline constexpr row_entry rows_of_nvidia_gpu_hopper_any[] = {
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product float modelled family=direct tile_rows=128 tile_cols=64 tile_depth=32 warp_rows=64 warp_cols=32 warp_depth=32 stages=3 step_ns=1311 tile_ns=1290 step_wait_ns=1556 tile_wait_ns=1860 launch_ns=3511 sum_ns=2057 mb_ns=242 ragged_mb_ns=266 groups_per_unit=2"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product float modelled family=direct tile_rows=128 tile_cols=48 tile_depth=32 warp_rows=32 warp_cols=48 warp_depth=32 stages=3 step_ns=1132 tile_ns=833 step_wait_ns=1361 tile_wait_ns=3225 launch_ns=1730 sum_ns=3267 mb_ns=258 ragged_mb_ns=41 groups_per_unit=2"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product float modelled family=direct tile_rows=128 tile_cols=32 tile_depth=32 warp_rows=32 warp_cols=32 warp_depth=32 stages=3 step_ns=830 tile_ns=560 step_wait_ns=1080 tile_wait_ns=1572 launch_ns=2312 sum_ns=2939 mb_ns=330 ragged_mb_ns=279 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product float modelled family=direct tile_rows=64 tile_cols=64 tile_depth=32 warp_rows=32 warp_cols=32 warp_depth=32 stages=3 step_ns=770 tile_ns=416 step_wait_ns=971 tile_wait_ns=1660 launch_ns=2545 sum_ns=3500 mb_ns=223 ragged_mb_ns=260 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product float modelled family=direct tile_rows=64 tile_cols=48 tile_depth=32 warp_rows=32 warp_cols=24 warp_depth=32 stages=3 step_ns=648 tile_ns=393 step_wait_ns=838 tile_wait_ns=1588 launch_ns=2541 sum_ns=3500 mb_ns=217 ragged_mb_ns=196 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=128 tile_cols=64 tile_depth=16 warp_rows=64 warp_cols=32 warp_depth=16 stages=3 step_ns=847 tile_ns=838 step_wait_ns=693 tile_wait_ns=3278 launch_ns=1860 sum_ns=3431 mb_ns=285 ragged_mb_ns=50 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=128 tile_cols=64 tile_depth=8 warp_rows=64 warp_cols=32 warp_depth=8 stages=3 step_ns=451 tile_ns=801 step_wait_ns=461 tile_wait_ns=1966 launch_ns=2426 sum_ns=2910 mb_ns=333 ragged_mb_ns=49 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=64 tile_cols=64 tile_depth=8 warp_rows=32 warp_cols=32 warp_depth=8 stages=2 step_ns=246 tile_ns=369 step_wait_ns=446 tile_wait_ns=1819 launch_ns=2249 sum_ns=2364 mb_ns=333 ragged_mb_ns=384 groups_per_unit=4"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=128 tile_cols=48 tile_depth=16 warp_rows=32 warp_cols=48 warp_depth=16 stages=3 step_ns=676 tile_ns=728 step_wait_ns=620 tile_wait_ns=1568 launch_ns=2514 sum_ns=2990 mb_ns=283 ragged_mb_ns=275 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=128 tile_cols=32 tile_depth=8 warp_rows=32 warp_cols=32 warp_depth=8 stages=2 step_ns=263 tile_ns=400 step_wait_ns=466 tile_wait_ns=2160 launch_ns=1913 sum_ns=2523 mb_ns=337 ragged_mb_ns=141 groups_per_unit=4"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=128 tile_cols=24 tile_depth=32 warp_rows=32 warp_cols=24 warp_depth=32 stages=3 step_ns=744 tile_ns=544 step_wait_ns=718 tile_wait_ns=1903 launch_ns=1863 sum_ns=3705 mb_ns=257 ragged_mb_ns=185 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=128 tile_cols=16 tile_depth=32 warp_rows=32 warp_cols=16 warp_depth=32 stages=3 step_ns=578 tile_ns=326 step_wait_ns=482 tile_wait_ns=2132 launch_ns=2099 sum_ns=3863 mb_ns=260 ragged_mb_ns=98 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=128 tile_cols=16 tile_depth=8 warp_rows=32 warp_cols=16 warp_depth=8 stages=2 step_ns=173 tile_ns=359 step_wait_ns=421 tile_wait_ns=3074 launch_ns=836 sum_ns=3000 mb_ns=277 ragged_mb_ns=148 groups_per_unit=32"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=128 tile_cols=8 tile_depth=32 warp_rows=32 warp_cols=8 warp_depth=32 stages=3 step_ns=437 tile_ns=116 step_wait_ns=389 tile_wait_ns=1360 launch_ns=2640 sum_ns=3669 mb_ns=260 ragged_mb_ns=65 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=64 tile_cols=16 tile_depth=64 warp_rows=32 warp_cols=16 warp_depth=32 stages=3 step_ns=624 tile_ns=223 step_wait_ns=594 tile_wait_ns=1081 launch_ns=2843 sum_ns=3366 mb_ns=279 ragged_mb_ns=291 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=64 tile_cols=8 tile_depth=64 warp_rows=32 warp_cols=8 warp_depth=32 stages=3 step_ns=446 tile_ns=167 step_wait_ns=427 tile_wait_ns=1113 launch_ns=3111 sum_ns=3602 mb_ns=242 ragged_mb_ns=111 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=32 tile_cols=32 tile_depth=64 warp_rows=32 warp_cols=32 warp_depth=16 stages=3 step_ns=542 tile_ns=319 step_wait_ns=546 tile_wait_ns=993 launch_ns=2989 sum_ns=3559 mb_ns=225 ragged_mb_ns=296 groups_per_unit=4"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=16 tile_cols=8 tile_depth=256 warp_rows=16 warp_cols=8 warp_depth=64 stages=3 step_ns=564 tile_ns=451 step_wait_ns=450 tile_wait_ns=480 launch_ns=4107 sum_ns=3775 mb_ns=190 ragged_mb_ns=219 groups_per_unit=2"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled family=direct tile_rows=16 tile_cols=8 tile_depth=8 warp_rows=16 warp_cols=8 warp_depth=8 stages=2 step_ns=22 tile_ns=38 step_wait_ns=369 tile_wait_ns=833 launch_ns=2800 sum_ns=2619 mb_ns=265 ragged_mb_ns=855 groups_per_unit=16"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_product_nn,matrix_product_nt float modelled vector_width=4 family=tiled group_rows=16 group_cols=8 item_rows=8 item_cols=16 tile_depth=16 resident_groups=2 step_ns=1278 tile_ns=3987 step_wait_ns=2796 tile_wait_ns=978 launch_ns=1456 sum_ns=1225 mb_ns=230 ragged_mb_ns=50 groups_per_unit=2"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled vector_width=4 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=16 step_ns=486 tile_ns=282 step_wait_ns=682 tile_wait_ns=1923 launch_ns=2141 sum_ns=1787 mb_ns=303 ragged_mb_ns=519 groups_per_unit=4"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled vector_width=4 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=16 tile_depth=16 step_ns=856 tile_ns=713 step_wait_ns=898 tile_wait_ns=4748 launch_ns=1745 sum_ns=1428 mb_ns=219 ragged_mb_ns=914 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "products float modelled vector_width=4 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=8 step_ns=241 tile_ns=400 step_wait_ns=490 tile_wait_ns=1742 launch_ns=2267 sum_ns=1605 mb_ns=247 ragged_mb_ns=441 groups_per_unit=5"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product float modelled family=warpgroup tile_cols=128 tile_depth=64 stages=3 step_ns=183 tile_ns=5015 step_wait_ns=1201 tile_wait_ns=3653 launch_ns=2410 sum_ns=3533 mb_ns=290 ragged_mb_ns=248 pack_mb_ns=527 groups_per_unit=1"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=128 tile_cols=64 tile_depth=16 warp_rows=64 warp_cols=32 warp_depth=16 stages=3 step_ns=692 tile_ns=1515 step_wait_ns=820 tile_wait_ns=1311 launch_ns=4356 sum_ns=7789 mb_ns=289 ragged_mb_ns=5 groups_per_unit=2"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=128 tile_cols=48 tile_depth=16 warp_rows=32 warp_cols=48 warp_depth=16 stages=2 step_ns=583 tile_ns=863 step_wait_ns=702 tile_wait_ns=1823 launch_ns=4277 sum_ns=6543 mb_ns=286 ragged_mb_ns=6 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=128 tile_cols=32 tile_depth=16 warp_rows=32 warp_cols=32 warp_depth=16 stages=3 step_ns=481 tile_ns=516 step_wait_ns=456 tile_wait_ns=1698 launch_ns=4503 sum_ns=5988 mb_ns=274 ragged_mb_ns=30 groups_per_unit=2"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=128 tile_cols=24 tile_depth=16 warp_rows=32 warp_cols=24 warp_depth=16 stages=3 step_ns=458 tile_ns=497 step_wait_ns=348 tile_wait_ns=2333 launch_ns=3484 sum_ns=5943 mb_ns=236 ragged_mb_ns=238 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=128 tile_cols=16 tile_depth=16 warp_rows=32 warp_cols=16 warp_depth=16 stages=3 step_ns=401 tile_ns=405 step_wait_ns=313 tile_wait_ns=1501 launch_ns=3696 sum_ns=6049 mb_ns=247 ragged_mb_ns=210 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=128 tile_cols=8 tile_depth=16 warp_rows=32 warp_cols=8 warp_depth=16 stages=3 step_ns=383 tile_ns=151 step_wait_ns=247 tile_wait_ns=3394 launch_ns=2933 sum_ns=5755 mb_ns=279 ragged_mb_ns=150 groups_per_unit=8"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=64 tile_cols=64 tile_depth=16 warp_rows=32 warp_cols=32 warp_depth=16 stages=3 step_ns=428 tile_ns=424 step_wait_ns=412 tile_wait_ns=1375 launch_ns=4847 sum_ns=5760 mb_ns=280 ragged_mb_ns=11 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=64 tile_cols=64 tile_depth=8 warp_rows=32 warp_cols=32 warp_depth=8 stages=3 step_ns=214 tile_ns=436 step_wait_ns=309 tile_wait_ns=1154 launch_ns=4313 sum_ns=6067 mb_ns=312 ragged_mb_ns=5 groups_per_unit=4"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=64 tile_cols=48 tile_depth=16 warp_rows=32 warp_cols=24 warp_depth=16 stages=3 step_ns=375 tile_ns=448 step_wait_ns=326 tile_wait_ns=3361 launch_ns=3492 sum_ns=5494 mb_ns=279 ragged_mb_ns=166 groups_per_unit=12"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=64 tile_cols=40 tile_depth=32 warp_rows=32 warp_cols=40 warp_depth=16 stages=2 step_ns=614 tile_ns=610 step_wait_ns=761 tile_wait_ns=2311 launch_ns=4313 sum_ns=4249 mb_ns=271 ragged_mb_ns=3 groups_per_unit=3"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=128 tile_cols=16 tile_depth=8 warp_rows=32 warp_cols=16 warp_depth=8 stages=2 step_ns=219 tile_ns=255 step_wait_ns=542 tile_wait_ns=2037 launch_ns=3696 sum_ns=4900 mb_ns=260 ragged_mb_ns=335 groups_per_unit=6"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=64 tile_cols=32 tile_depth=32 warp_rows=32 warp_cols=32 warp_depth=16 stages=3 step_ns=508 tile_ns=684 step_wait_ns=567 tile_wait_ns=1727 launch_ns=4889 sum_ns=5098 mb_ns=249 ragged_mb_ns=2 groups_per_unit=2"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=64 tile_cols=16 tile_depth=32 warp_rows=16 warp_cols=16 warp_depth=32 stages=3 step_ns=481 tile_ns=195 step_wait_ns=281 tile_wait_ns=4746 launch_ns=4095 sum_ns=4949 mb_ns=266 ragged_mb_ns=53 groups_per_unit=24"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=64 tile_cols=24 tile_depth=32 warp_rows=16 warp_cols=24 warp_depth=32 stages=2 step_ns=535 tile_ns=81 step_wait_ns=623 tile_wait_ns=2569 launch_ns=3983 sum_ns=4998 mb_ns=270 ragged_mb_ns=35 groups_per_unit=5"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=32 tile_cols=32 tile_depth=32 warp_rows=32 warp_cols=32 warp_depth=8 stages=3 step_ns=393 tile_ns=352 step_wait_ns=272 tile_wait_ns=5254 launch_ns=2676 sum_ns=4719 mb_ns=266 ragged_mb_ns=7 groups_per_unit=32"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=32 tile_cols=16 tile_depth=64 warp_rows=32 warp_cols=16 warp_depth=16 stages=3 step_ns=496 tile_ns=241 step_wait_ns=347 tile_wait_ns=1440 launch_ns=6777 sum_ns=4677 mb_ns=233 ragged_mb_ns=2 groups_per_unit=2"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=16 tile_cols=8 tile_depth=128 warp_rows=16 warp_cols=8 warp_depth=32 stages=3 step_ns=480 tile_ns=321 step_wait_ns=362 tile_wait_ns=584 launch_ns=8624 sum_ns=1959 mb_ns=254 ragged_mb_ns=4 groups_per_unit=2"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=direct tile_rows=16 tile_cols=8 tile_depth=4 warp_rows=16 warp_cols=8 warp_depth=4 stages=2 step_ns=26 tile_ns=16 step_wait_ns=398 tile_wait_ns=2180 launch_ns=4609 sum_ns=2975 mb_ns=409 ragged_mb_ns=75 groups_per_unit=32"},
    {&source_of_nvidia_gpu_hopper_any, "products double modelled family=tiled vector_width=2 group_rows=16 group_cols=8 item_rows=4 item_cols=4 tile_depth=16 step_ns=588 tile_ns=248 step_wait_ns=824 tile_wait_ns=5484 launch_ns=1174 sum_ns=2176 mb_ns=276 ragged_mb_ns=119 groups_per_unit=24"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_unit_product double modelled family=warpgroup tile_cols=128 tile_depth=32 stages=3 step_ns=1724 tile_ns=2557 step_wait_ns=1897 tile_wait_ns=5545 launch_ns=2860 sum_ns=1803 mb_ns=244 ragged_mb_ns=54 pack_mb_ns=544 groups_per_unit=1"},
    {&source_of_nvidia_gpu_hopper_any_2, "matrix_product_tn,matrix_product_tt float modelled vector_width=4 family=tiled group_rows=16 group_cols=16 item_rows=8 item_cols=16 tile_depth=8 resident_groups=1 step_ns=1350 tile_ns=6900 launch_ns=2700 sum_ns=1000000000 mb_ns=200"},
    {&source_of_nvidia_gpu_hopper_any_3, "products float modelled family=direct tile_rows=32 tile_cols=32 tile_depth=16 warp_rows=32 warp_cols=16 warp_depth=16 stages=2 step_ns=145 tile_ns=130 step_wait_ns=700 tile_wait_ns=1500 launch_ns=2800 sum_ns=1000000000 mb_ns=280 ragged_mb_ns=300 groups_per_unit=12"},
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
    {&source_of_nvidia_gpu_hopper_any, "matrix_saxpy float any vector_width=4 group_size=256 group_lanes=256 item_vectors=4"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_saxpy double any vector_width=2 group_size=256 group_lanes=256 item_vectors=4"},
    {&source_of_nvidia_gpu_hopper_any, "cooperative_lu_panel float any group_size=256 panel_cols=64"},
    {&source_of_nvidia_gpu_hopper_any, "member_lu float,double,complex_float any group_size=64 tile_cols=64 item_cols=32"},
    {&source_of_nvidia_gpu_hopper_any, "member_cholesky float,double,complex_float any group_size=64 tile_cols=64"},
    {&source_of_nvidia_gpu_hopper_any, "scalar_reduction float any vector_width=4 group_size=256 group_lanes=256 item_vectors=16 groups_per_unit=4 resident_groups=4"},
    {&source_of_nvidia_gpu_hopper_any, "matrix_vector_t float any vector_width=4 group_size=64 group_lanes=64 item_vectors=8 groups_per_unit=16"},
    {&source_of_nvidia_gpu_hopper_any, "symmetric_product float any group_size=64 resident_groups=8"},
    {&source_of_nvidia_gpu_hopper_any, "sparse_product float,double any group_size=128 groups_per_unit=9 resident_groups=12"},
    {&source_of_nvidia_gpu_hopper_any, "radix_sort int32,float any group_size=256 item_rows=23 groups_per_unit=4 resident_groups=2"},
    {&source_of_nvidia_gpu_hopper_any_4, "matrix_vector_n float any vector_width=4 group_size=256 group_lanes=32 item_lines=4 groups_per_unit=4 resident_groups=4"},
    {&source_of_nvidia_gpu_hopper_any_4, "symmetric_product double any group_size=64 resident_groups=4"},
};
inline constexpr source_entry source_of_nvidia_gpu_hopper_h100_80gb_hbm3 = {evidence::estimated, "to stay as the generic rows, which the wider class above would hide"};
inline constexpr row_entry rows_of_nvidia_gpu_hopper_h100_80gb_hbm3[] = {
    {&source_of_nvidia_gpu_hopper_any_4, "matrix_product_nn,matrix_product_nt float large vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=8 item_rows=8 item_cols=16 tile_depth=16 resident_groups=2"},
    {&source_of_nvidia_gpu_hopper_any_4, "matrix_product_tn,matrix_product_tt float large vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=16 item_rows=8 item_cols=16 tile_depth=8 resident_groups=1"},
    {&source_of_nvidia_gpu_hopper_any_4, "products float medium vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_4, "matrix_product_nn,matrix_product_tn,matrix_product_tt float small vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=4 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_4, "matrix_product_nt float small vector_width=4 family=tiled group_rows=8 group_cols=8 item_rows=4 item_cols=4 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_4, "matrix_product_nn,matrix_product_tn float tiny vector_width=2 groups_per_unit=2 family=tiled group_rows=4 group_cols=8 item_rows=4 item_cols=2 tile_depth=8"},
    {&source_of_nvidia_gpu_hopper_any_4, "matrix_product_nt,matrix_product_tt float tiny vector_width=4 groups_per_unit=2 family=tiled group_rows=4 group_cols=8 item_rows=4 item_cols=2 tile_depth=8"},
    {&source_of_nvidia_gpu_hopper_any_4, "matrix_product_nn,matrix_product_nt,matrix_product_tt float deep vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_4, "matrix_product_tn float deep vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=16 item_rows=4 item_cols=4 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_4, "products float skinny vector_width=4 groups_per_unit=3 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=16 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_4, "matrix_product_nn float skinny64 vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_4, "matrix_product_tn float skinny64 vector_width=4 groups_per_unit=3 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=8 tile_depth=16 resident_groups=5"},
    {&source_of_nvidia_gpu_hopper_any_4, "matrix_product_nn,matrix_product_nt,matrix_product_tn float skinny32 vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=16"},
    {&source_of_nvidia_gpu_hopper_any_4, "matrix_product_nn,matrix_product_tn float skinny16 vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=4 tile_depth=16"},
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
inline constexpr source_entry source_of_nvidia_gpu_kepler_any = {evidence::inherited, "from ViennaCL 1.5.2 (MIT licence), for the GeForce GTX 680; compiled, not run"};
inline constexpr row_entry rows_of_nvidia_gpu_kepler_any[] = {
    {&source_of_amd_gpu_any_any, "lu_panel float,double,complex_float any group_size=256 strip_bytes=384"},
    {&source_of_amd_gpu_any_any, "qr_panel float,double any group_size=128 panel_cols=16 block_cols=256 groups_per_unit=2 patience=65536"},
    {&source_of_amd_gpu_any_any, "qr_panel complex_float,complex_double any group_size=128 panel_cols=8 block_cols=256 groups_per_unit=2 patience=65536"},
    {&source_of_amd_gpu_any_any, "reduction_panel complex_double any group_size=256 tile_cols=32 panel_cols=16 block_cols=256"},
    {&source_of_amd_gpu_any_any, "bulge_chase complex_double any group_size=256"},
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
    {&source_of_nvidia_gpu_kepler_any, "matrix_product_tt 64bit large family=tiled vector_width=1 group_rows=16 group_cols=4 item_rows=8 item_cols=4 tile_depth=16 groups_per_unit=2"},
};
inline constexpr row_entry rows_of_nvidia_gpu_kepler_geforce_gtx_680[] = {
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
    {&source_of_nvidia_gpu_kepler_any, "matrix_product_tt 64bit large family=tiled vector_width=1 group_rows=16 group_cols=4 item_rows=8 item_cols=4 tile_depth=16 groups_per_unit=2"},
};
inline constexpr device_entry devices_of_nvidia_gpu_kepler[] = {
    {.name = "", .rows = rows_of_nvidia_gpu_kepler_any},
    {.name = "geforce gtx 680", .rows = rows_of_nvidia_gpu_kepler_geforce_gtx_680},
};
inline constexpr row_entry rows_of_nvidia_gpu_maxwell_any[] = {
    {&source_of_amd_gpu_rdna1_any, "products float large family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=8 item_cols=8 tile_depth=8 groups_per_unit=2"},
    {&source_of_nvidia_gpu_ada_any, "symmetric_product float,double any group_size=64 resident_groups=4"},
    {&source_of_amd_gpu_any_any, "lu_panel float,double,complex_float any group_size=256 strip_bytes=384"},
    {&source_of_amd_gpu_any_any, "qr_panel float,double any group_size=128 panel_cols=16 block_cols=256 groups_per_unit=2 patience=65536"},
    {&source_of_amd_gpu_any_any, "qr_panel complex_float,complex_double any group_size=128 panel_cols=8 block_cols=256 groups_per_unit=2 patience=65536"},
    {&source_of_amd_gpu_any_any, "reduction_panel complex_double any group_size=256 tile_cols=32 panel_cols=16 block_cols=256"},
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
    {&source_of_pocl_cpu_avx512_epyc, "products float large vector_width=16 item_rows=32 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768"},
    {&source_of_pocl_cpu_avx512_epyc, "products double large vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=96 tile_rows=768 tile_cols=768"},
    {&source_of_pocl_cpu_avx512_epyc, "products complex_float large vector_width=8 item_rows=16 item_cols=4 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768 joined_parts=1"},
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
