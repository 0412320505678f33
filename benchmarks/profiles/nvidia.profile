kiln-profiles 1

# A unit has 64K registers and an item up to 255, so two groups of 256 items fit with 8 x 8 floats an item.
target nvidia/gpu/maxwell
target nvidia/gpu/pascal
target nvidia/gpu/volta
target nvidia/gpu/turing
target nvidia/gpu/ampere
target nvidia/gpu/ada
target nvidia/gpu/blackwell
estimated from the size of the register file; compiled, not run
products  float  large  family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=8 item_cols=8 tile_depth=8 groups_per_unit=2
estimated from the H100, which has the same compiler; compiled, not run
symmetric_product  float,double  any  group_size=64 resident_groups=4

# NVIDIA runs a group on every unit at once, and its volatile accesses of 64 bits are whole and pass the unit's cache.
target nvidia/gpu
estimated for one group on each unit
cooperative_lu_panel  float,double,complex_float,complex_double  any  group_size=256
cooperative_tridiagonal  float,double,complex_float,complex_double  any  group_size=256
qr_panel  float,double,complex_float  any  group_size=128 panel_cols=32 block_cols=256 groups_per_unit=2 patience=65536
qr_panel  complex_double              any  group_size=128 panel_cols=16 block_cols=256 groups_per_unit=2 patience=65536
chained_substitution  float,double,complex_float,complex_double  any  group_size=256
estimated from the H200; compiled, not run
member_lu  float,double,complex_float  any  group_size=64 tile_cols=32 item_cols=32
member_lu  complex_double              any  group_size=64 tile_cols=32 item_cols=16

# With the other settings, ptxas spills registers of the PTX that clang writes.
target nvidia/gpu/kepler
target nvidia/gpu/maxwell
target nvidia/gpu/pascal
target nvidia/gpu/volta
target nvidia/gpu/turing
target nvidia/gpu/ampere
target nvidia/gpu/ada
target nvidia/gpu/blackwell
estimated from the compiler's spills; compiled, not run
lu_panel         float,double,complex_float    any  group_size=256 strip_bytes=384
qr_panel         float,double                  any  group_size=128 panel_cols=16 block_cols=256 groups_per_unit=2 patience=65536
qr_panel         complex_float,complex_double  any  group_size=128 panel_cols=8 block_cols=256 groups_per_unit=2 patience=65536
reduction_panel  complex_double                any  group_size=256 tile_cols=32 panel_cols=16 block_cols=256

target nvidia/gpu/kepler
estimated from the compiler's spills; compiled, not run
bulge_chase  complex_double  any  group_size=256

# A split float product takes three products of halves, which only the data-centre chips have the units to repay.
# Their tiles take 32 KiB, since the driver keeps a few bytes of the 48 KiB of local memory that it reports.
target nvidia/gpu/ampere
target nvidia/gpu/ada
target nvidia/gpu/blackwell
estimated from the rates of the matrix units; compiled, not run
matrix_unit_product  half  large,skinny,deep  family=warp tile_cols=128 tile_depth=32 stages=2

# On all but the data-centre chips a double's multiply-add is 64 times slower than a float's, so residues soon pay.
target nvidia/gpu/ampere
target nvidia/gpu/ada
target nvidia/gpu/blackwell
estimated from the rates of the matrix units; compiled, not run
residue_product  double,complex_double  any  family=warp least_side=384

target nvidia/gpu/ampere/a100 sxm4 40gb
target nvidia/gpu/ampere/a100 sxm4 80gb
target nvidia/gpu/ampere/a100 pcie 40gb
target nvidia/gpu/ampere/a100 80gb pcie
target nvidia/gpu/blackwell/b200
estimated from the rates of the matrix units; compiled, not run
matrix_unit_product  float,complex_float    large,skinny,deep  family=warp tile_cols=128 tile_depth=16 stages=2
matrix_unit_product  double,complex_double  large,skinny,deep  family=warp tile_cols=128 tile_depth=8 stages=2
estimated never to pay, beside units that take doubles; compiled, not run
residue_product  double,complex_double  any  family=warp least_side=1048576

# These were chosen with kiln-bench.
target nvidia/gpu/hopper
measured on NVIDIA H200, driver 580.178.04
matrix_vector_n   double  any  vector_width=2 group_size=1024 group_lanes=32 item_lines=4 groups_per_unit=1
scalar_reduction  double  any  vector_width=2 group_size=1024 group_lanes=1024 item_vectors=4 groups_per_unit=2
matrix_unit_product  float,complex_float    large,skinny,deep  family=warpgroup tile_cols=128 tile_depth=64 stages=3
matrix_unit_product  half                   large,skinny,deep  family=warpgroup tile_cols=256 tile_depth=64 stages=4
matrix_unit_product  double,complex_double  large,skinny,deep  family=warpgroup tile_cols=128 tile_depth=32 stages=3
residue_product  double          any  family=warpgroup tile_depth=128 stages=4 least_side=2100
residue_product  complex_double  any  family=warpgroup tile_depth=128 stages=4 least_side=1050
cholesky_block  float,double,complex_float,complex_double  any  group_size=256 item_rows=4
matrix_saxpy  float  any  vector_width=4 group_size=256 group_lanes=256 item_vectors=4
matrix_saxpy  double  any  vector_width=2 group_size=256 group_lanes=256 item_vectors=4
cooperative_lu_panel  float  any  group_size=256 panel_cols=64
member_lu  float,double,complex_float  any  group_size=64 tile_cols=64 item_cols=32
member_cholesky  float,double,complex_float  any  group_size=64 tile_cols=64
scalar_reduction  float  any  vector_width=4 group_size=256 group_lanes=256 item_vectors=16 groups_per_unit=4 resident_groups=4
matrix_vector_t  float  any  vector_width=4 group_size=64 group_lanes=64 item_vectors=8 groups_per_unit=16
symmetric_product  float  any  group_size=64 resident_groups=8
sparse_product  float,double  any  group_size=128 groups_per_unit=9 resident_groups=12
radix_sort  int32,float  any  group_size=256 item_rows=23 groups_per_unit=4 resident_groups=2

# With no `resident_groups`, the compiler's own choice of registers costs sums of rows up to a tenth of their speed, and
# a symmetric product of floats nearly half.
measured on NVIDIA H100 80GB HBM3, driver 580.178.04
matrix_vector_n    float         any  vector_width=4 group_size=256 group_lanes=32 item_lines=4 groups_per_unit=4 resident_groups=4
symmetric_product  double        any  group_size=64 resident_groups=4
