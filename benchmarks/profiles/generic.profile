kiln-profiles 1

# Loads of 16 bytes, in groups that nearly every GPU allows.
target */gpu
estimated for any GPU
vector_saxpy,matrix_saxpy  32bit           any  vector_width=4 group_size=256 group_lanes=256
vector_saxpy,matrix_saxpy  64bit           any  vector_width=2 group_size=256 group_lanes=256
vector_saxpy,matrix_saxpy  complex_double  any  vector_width=1 group_size=256 group_lanes=256
rank_update                32bit           any  vector_width=4 group_size=256 group_lanes=32
rank_update                64bit           any  vector_width=2 group_size=256 group_lanes=32
rank_update                complex_double  any  vector_width=1 group_size=256 group_lanes=32
scalar_reduction           32bit           any  vector_width=4 group_size=256 group_lanes=256 item_vectors=16 groups_per_unit=8
scalar_reduction           64bit           any  vector_width=2 group_size=256 group_lanes=256 item_vectors=16 groups_per_unit=8
scalar_reduction           complex_double  any  vector_width=1 group_size=256 group_lanes=256 item_vectors=16 groups_per_unit=8
matrix_vector_n            32bit           any  vector_width=4 group_size=256 group_lanes=32 item_lines=4 groups_per_unit=4
matrix_vector_n            64bit           any  vector_width=2 group_size=256 group_lanes=32 item_lines=4 groups_per_unit=4
matrix_vector_n            complex_double  any  vector_width=1 group_size=256 group_lanes=32 item_lines=4 groups_per_unit=4
matrix_vector_t            32bit           any  vector_width=4 group_size=256 group_lanes=256 item_vectors=4 groups_per_unit=4
matrix_vector_t            64bit           any  vector_width=2 group_size=256 group_lanes=256 item_vectors=4 groups_per_unit=4
matrix_vector_t            complex_double  any  vector_width=1 group_size=256 group_lanes=256 item_vectors=4 groups_per_unit=4

line_sweep                 32bit           any  vector_width=4 group_size=256 item_vectors=8
line_sweep                 64bit           any  vector_width=2 group_size=256 item_vectors=8
line_sweep                 complex_double  any  vector_width=1 group_size=256 item_vectors=8
scan                       32bit           any  vector_width=4 group_size=256 item_vectors=2 groups_per_unit=8
scan                       64bit,complex_double  any  vector_width=2 group_size=256 item_vectors=2 groups_per_unit=8
products  32bit           any       family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=4 item_cols=4 tile_depth=16 groups_per_unit=2
products  64bit           any       family=tiled vector_width=2 group_rows=16 group_cols=16 item_rows=4 item_cols=4 tile_depth=16 groups_per_unit=2
products  complex_double  any       family=tiled vector_width=1 group_rows=16 group_cols=16 item_rows=4 item_cols=4 tile_depth=8 groups_per_unit=2
products  32bit           skinny16  family=tiled vector_width=4 group_rows=32 group_cols=4 item_rows=4 item_cols=4 tile_depth=16 groups_per_unit=2
products  64bit           skinny16  family=tiled vector_width=2 group_rows=32 group_cols=4 item_rows=4 item_cols=4 tile_depth=8 groups_per_unit=2
products  complex_double  skinny16  family=tiled vector_width=1 group_rows=16 group_cols=4 item_rows=4 item_cols=4 tile_depth=8 groups_per_unit=2
products  32bit           skinny32  family=tiled vector_width=4 group_rows=16 group_cols=8 item_rows=4 item_cols=4 tile_depth=16 groups_per_unit=2
products  64bit           skinny32  family=tiled vector_width=2 group_rows=16 group_cols=8 item_rows=4 item_cols=4 tile_depth=16 groups_per_unit=2
products  complex_double  skinny32  family=tiled vector_width=1 group_rows=16 group_cols=8 item_rows=4 item_cols=4 tile_depth=8 groups_per_unit=2

# The next rung down: groups of 64, and tiles within 16 KiB. One width serves all types, to keep the database short.
estimated for a GPU with small groups or little local memory
vector_saxpy,matrix_saxpy  all             any  group_size=64 group_lanes=64
rank_update                all             any  group_size=64 group_lanes=32
scalar_reduction           all             any  group_size=64 group_lanes=64 item_vectors=16 groups_per_unit=8
matrix_vector_n            all             any  group_size=64 group_lanes=32 item_lines=4 groups_per_unit=4
matrix_vector_t            all             any  group_size=64 group_lanes=64 item_vectors=4 groups_per_unit=4
line_sweep                 all             any  group_size=64 item_vectors=16
scan                       all             any  vector_width=2 group_size=64 item_vectors=2 groups_per_unit=8
products                   32bit           any  family=tiled vector_width=4 group_rows=8 group_cols=8 item_rows=4 item_cols=4 tile_depth=16 groups_per_unit=2
products                   64bit           any  family=tiled vector_width=2 group_rows=8 group_cols=8 item_rows=4 item_cols=4 tile_depth=8 groups_per_unit=2
products                   complex_double  any  family=tiled vector_width=1 group_rows=8 group_cols=8 item_rows=4 item_cols=4 tile_depth=4 groups_per_unit=2

# Groups of one item with long vector loops. A real product keeps 12 vectors of results in 16 registers.
target */cpu
target */accelerator
estimated for vectors of 256 bits
vector_saxpy,matrix_saxpy,rank_update  32bit           any  vector_width=8 item_vectors=4096
vector_saxpy,matrix_saxpy,rank_update  64bit           any  vector_width=4 item_vectors=4096
vector_saxpy,matrix_saxpy,rank_update  complex_double  any  vector_width=2 item_vectors=4096
scalar_reduction                       32bit           any  vector_width=8 item_vectors=4096 groups_per_unit=8
scalar_reduction                       64bit           any  vector_width=4 item_vectors=4096 groups_per_unit=8
scalar_reduction                       complex_double  any  vector_width=2 item_vectors=4096 groups_per_unit=8
matrix_vector_n                        32bit           any  vector_width=8 item_vectors=1024 item_lines=4
matrix_vector_n                        64bit           any  vector_width=4 item_vectors=1024 item_lines=4
matrix_vector_n                        complex_double  any  vector_width=2 item_vectors=1024 item_lines=4
matrix_vector_t                        32bit           any  vector_width=8 item_vectors=4096 item_lines=4 groups_per_unit=2
matrix_vector_t                        64bit           any  vector_width=4 item_vectors=4096 item_lines=4 groups_per_unit=2
matrix_vector_t                        complex_double  any  vector_width=2 item_vectors=4096 item_lines=4 groups_per_unit=2
line_sweep                             32bit           any  vector_width=8 item_vectors=4096
line_sweep                             64bit           any  vector_width=4 item_vectors=4096
line_sweep                             complex_double  any  vector_width=2 item_vectors=4096
scan                                   all             any  vector_width=8 item_vectors=16384 item_lines=32
products                               32bit           any  family=blocked vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768
products                               int64,double    any  family=blocked vector_width=4 item_rows=8 item_cols=6 tile_depth=256 block_rows=96 tile_rows=768 tile_cols=768
products                               complex_float   any  family=blocked vector_width=8 item_rows=8 item_cols=6 tile_depth=256 block_rows=96 tile_rows=768 tile_cols=768
products                               complex_double  any  family=blocked vector_width=4 item_rows=4 item_cols=6 tile_depth=256 block_rows=96 tile_rows=768 tile_cols=768

# Row and column reductions keep the vectors of 256 bits above: those already fill the memory bus, and a matrix with
# fewer rows than a vector has lanes is read an element at a time.
target */cpu/avx512
estimated for vectors of 512 bits
vector_saxpy,matrix_saxpy,rank_update  32bit           any  vector_width=16 item_vectors=4096
vector_saxpy,matrix_saxpy,rank_update  64bit           any  vector_width=8 item_vectors=4096
vector_saxpy,matrix_saxpy,rank_update  complex_double  any  vector_width=4 item_vectors=4096
scalar_reduction                       32bit           any  vector_width=16 item_vectors=4096 groups_per_unit=8
scalar_reduction                       64bit           any  vector_width=8 item_vectors=4096 groups_per_unit=8
scalar_reduction                       complex_double  any  vector_width=4 item_vectors=4096 groups_per_unit=8
products                               32bit           any  family=blocked vector_width=16 item_rows=32 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768
products                               int64,double    any  family=blocked vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=96 tile_rows=768 tile_cols=768
products                               complex_float   any  family=blocked vector_width=8 item_rows=16 item_cols=4 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768 joined_parts=1
