kiln-profiles 1

# Translated from the launch parameters published with ViennaCL 1.5.2 (MIT licence), which were tuned for that
# library's kernels. None has been measured with Kiln. Each device is also the default of its architecture.
#
# - The figures are read as being for row-major matrices. So the two matrix-vector kinds trade places, as do a
#   product's rows and columns, and its kinds nt and tn.
# - A count of groups becomes groups_per_unit, by the device's compute units, up to 32.
# - vector_saxpy's groups of 1 or 4 items would idle most of a warp, so its count of groups serves as the size.
# - tile_depth is the published depth, halved until both tiles fit local memory.
# - Products were tuned with one profile for all shapes. They serve large ones here, and the rest take the generic rows.
# - Kepler's matrix_product_tt of 64-bit types has half the published item_cols, at which it would spill registers.
# - What has no counterpart is as in the generic rows.

target amd/gpu/evergreen/Cypress
target amd/gpu/evergreen
inherited from ViennaCL 1.5.2 (MIT licence), for the Cypress
vector_saxpy                         32bit  any    vector_width=1 group_size=64 group_lanes=64
matrix_saxpy                         32bit  any    vector_width=1 group_size=256 group_lanes=16
scalar_reduction                     32bit  any    vector_width=8 group_size=128 group_lanes=128 item_vectors=16 groups_per_unit=7
matrix_vector_t                      32bit  any    vector_width=1 group_size=256 group_lanes=256 item_vectors=4 groups_per_unit=32
matrix_vector_n                      32bit  any    vector_width=1 group_size=256 group_lanes=32 item_lines=4 groups_per_unit=13
matrix_product_nn,matrix_product_nt  32bit  large  family=tiled vector_width=4 group_rows=16 group_cols=4 item_rows=8 item_cols=4 tile_depth=16 groups_per_unit=2
matrix_product_tn                    32bit  large  family=tiled vector_width=4 group_rows=16 group_cols=8 item_rows=8 item_cols=4 tile_depth=16 groups_per_unit=2
matrix_product_tt                    32bit  large  family=tiled vector_width=4 group_rows=8 group_cols=8 item_rows=4 item_cols=8 tile_depth=32 groups_per_unit=2
vector_saxpy                         64bit  any    vector_width=2 group_size=64 group_lanes=64
matrix_saxpy                         64bit  any    vector_width=1 group_size=256 group_lanes=16
scalar_reduction                     64bit  any    vector_width=2 group_size=256 group_lanes=256 item_vectors=16 groups_per_unit=4
matrix_vector_t                      64bit  any    vector_width=1 group_size=256 group_lanes=256 item_vectors=4 groups_per_unit=32
matrix_vector_n                      64bit  any    vector_width=1 group_size=256 group_lanes=64 item_lines=4 groups_per_unit=13
matrix_product_nn                    64bit  large  family=tiled vector_width=2 group_rows=16 group_cols=16 item_rows=8 item_cols=2 tile_depth=8 groups_per_unit=2
matrix_product_nt                    64bit  large  family=tiled vector_width=2 group_rows=32 group_cols=4 item_rows=2 item_cols=4 tile_depth=16 groups_per_unit=2
matrix_product_tn                    64bit  large  family=tiled vector_width=4 group_rows=32 group_cols=2 item_rows=4 item_cols=8 tile_depth=8 groups_per_unit=2
matrix_product_tt                    64bit  large  family=tiled vector_width=2 group_rows=8 group_cols=16 item_rows=4 item_cols=2 tile_depth=16 groups_per_unit=2

target amd/gpu/southern_islands/Tahiti
target amd/gpu/southern_islands
inherited from ViennaCL 1.5.2 (MIT licence), for the Tahiti; compiled, not run
vector_saxpy                         32bit  any    vector_width=1 group_size=64 group_lanes=64
matrix_saxpy                         32bit  any    vector_width=1 group_size=256 group_lanes=16
scalar_reduction                     32bit  any    vector_width=8 group_size=128 group_lanes=128 item_vectors=16 groups_per_unit=4
matrix_vector_t                      32bit  any    vector_width=1 group_size=256 group_lanes=256 item_vectors=4 groups_per_unit=32
matrix_vector_n                      32bit  any    vector_width=1 group_size=256 group_lanes=32 item_lines=4 groups_per_unit=8
matrix_product_nn                    32bit  large  family=tiled vector_width=4 group_rows=32 group_cols=8 item_rows=4 item_cols=4 tile_depth=16 groups_per_unit=2
matrix_product_nt                    32bit  large  family=tiled vector_width=1 group_rows=16 group_cols=8 item_rows=8 item_cols=4 tile_depth=16 groups_per_unit=2
matrix_product_tn,matrix_product_tt  32bit  large  family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=8 item_cols=4 tile_depth=16 groups_per_unit=2
vector_saxpy                         64bit  any    vector_width=2 group_size=64 group_lanes=64
matrix_saxpy                         64bit  any    vector_width=1 group_size=256 group_lanes=16
scalar_reduction                     64bit  any    vector_width=2 group_size=256 group_lanes=256 item_vectors=16 groups_per_unit=2
matrix_vector_t                      64bit  any    vector_width=1 group_size=256 group_lanes=256 item_vectors=4 groups_per_unit=32
matrix_vector_n                      64bit  any    vector_width=1 group_size=256 group_lanes=64 item_lines=4 groups_per_unit=8
matrix_product_nn                    64bit  large  family=tiled vector_width=2 group_rows=64 group_cols=4 item_rows=2 item_cols=4 tile_depth=8 groups_per_unit=2
matrix_product_nt                    64bit  large  family=tiled vector_width=2 group_rows=32 group_cols=2 item_rows=2 item_cols=4 tile_depth=16 groups_per_unit=2
matrix_product_tn,matrix_product_tt  64bit  large  family=tiled vector_width=2 group_rows=32 group_cols=8 item_rows=2 item_cols=2 tile_depth=16 groups_per_unit=2

target nvidia/gpu/fermi/GeForce GTX 470
target nvidia/gpu/fermi
inherited from ViennaCL 1.5.2 (MIT licence), for the GeForce GTX 470
vector_saxpy       32bit  any    vector_width=1 group_size=256 group_lanes=256
matrix_saxpy       32bit  any    vector_width=1 group_size=256 group_lanes=16
scalar_reduction   32bit  any    vector_width=4 group_size=64 group_lanes=64 item_vectors=16 groups_per_unit=32
matrix_vector_t    32bit  any    vector_width=1 group_size=256 group_lanes=256 item_vectors=4 groups_per_unit=32
matrix_vector_n    32bit  any    vector_width=1 group_size=256 group_lanes=64 item_lines=4 groups_per_unit=5
matrix_product_nn  32bit  large  family=tiled vector_width=1 group_rows=64 group_cols=2 item_rows=2 item_cols=8 tile_depth=32 groups_per_unit=2
matrix_product_nt  32bit  large  family=tiled vector_width=1 group_rows=16 group_cols=8 item_rows=8 item_cols=4 tile_depth=32 groups_per_unit=2
matrix_product_tn  32bit  large  family=tiled vector_width=1 group_rows=32 group_cols=4 item_rows=4 item_cols=4 tile_depth=32 groups_per_unit=2
matrix_product_tt  32bit  large  family=tiled vector_width=1 group_rows=16 group_cols=4 item_rows=8 item_cols=8 tile_depth=32 groups_per_unit=2
vector_saxpy       64bit  any    vector_width=2 group_size=64 group_lanes=64
matrix_saxpy       64bit  any    vector_width=2 group_size=256 group_lanes=16
scalar_reduction   64bit  any    vector_width=2 group_size=64 group_lanes=64 item_vectors=16 groups_per_unit=32
matrix_vector_t    64bit  any    vector_width=1 group_size=128 group_lanes=128 item_vectors=4 groups_per_unit=32
matrix_vector_n    64bit  any    vector_width=1 group_size=512 group_lanes=16 item_lines=4 groups_per_unit=32
matrix_product_nn  64bit  large  family=tiled vector_width=1 group_rows=32 group_cols=8 item_rows=8 item_cols=2 tile_depth=8 groups_per_unit=2
matrix_product_nt  64bit  large  family=tiled vector_width=1 group_rows=4 group_cols=64 item_rows=8 item_cols=2 tile_depth=16 groups_per_unit=2
matrix_product_tn  64bit  large  family=tiled vector_width=1 group_rows=32 group_cols=4 item_rows=4 item_cols=4 tile_depth=16 groups_per_unit=2
matrix_product_tt  64bit  large  family=tiled vector_width=1 group_rows=16 group_cols=4 item_rows=8 item_cols=8 tile_depth=16 groups_per_unit=2

target nvidia/gpu/kepler/GeForce GTX 680
target nvidia/gpu/kepler
inherited from ViennaCL 1.5.2 (MIT licence), for the GeForce GTX 680; compiled, not run
vector_saxpy       32bit  any    vector_width=1 group_size=256 group_lanes=256
matrix_saxpy       32bit  any    vector_width=1 group_size=256 group_lanes=16
scalar_reduction   32bit  any    vector_width=4 group_size=64 group_lanes=64 item_vectors=16 groups_per_unit=32
matrix_vector_t    32bit  any    vector_width=1 group_size=256 group_lanes=256 item_vectors=4 groups_per_unit=32
matrix_vector_n    32bit  any    vector_width=1 group_size=256 group_lanes=64 item_lines=4 groups_per_unit=8
matrix_product_nn  32bit  large  family=tiled vector_width=1 group_rows=64 group_cols=2 item_rows=2 item_cols=8 tile_depth=32 groups_per_unit=2
matrix_product_nt  32bit  large  family=tiled vector_width=1 group_rows=16 group_cols=8 item_rows=8 item_cols=4 tile_depth=32 groups_per_unit=2
matrix_product_tn  32bit  large  family=tiled vector_width=1 group_rows=32 group_cols=4 item_rows=4 item_cols=4 tile_depth=32 groups_per_unit=2
matrix_product_tt  32bit  large  family=tiled vector_width=1 group_rows=16 group_cols=4 item_rows=8 item_cols=8 tile_depth=32 groups_per_unit=2
vector_saxpy       64bit  any    vector_width=2 group_size=64 group_lanes=64
matrix_saxpy       64bit  any    vector_width=2 group_size=256 group_lanes=16
scalar_reduction   64bit  any    vector_width=2 group_size=64 group_lanes=64 item_vectors=16 groups_per_unit=32
matrix_vector_t    64bit  any    vector_width=1 group_size=128 group_lanes=128 item_vectors=4 groups_per_unit=32
matrix_vector_n    64bit  any    vector_width=1 group_size=512 group_lanes=16 item_lines=4 groups_per_unit=32
matrix_product_nn  64bit  large  family=tiled vector_width=1 group_rows=32 group_cols=8 item_rows=8 item_cols=2 tile_depth=8 groups_per_unit=2
matrix_product_nt  64bit  large  family=tiled vector_width=1 group_rows=4 group_cols=64 item_rows=8 item_cols=2 tile_depth=16 groups_per_unit=2
matrix_product_tn  64bit  large  family=tiled vector_width=1 group_rows=32 group_cols=4 item_rows=4 item_cols=4 tile_depth=16 groups_per_unit=2
matrix_product_tt  64bit  large  family=tiled vector_width=1 group_rows=16 group_cols=4 item_rows=8 item_cols=4 tile_depth=16 groups_per_unit=2
