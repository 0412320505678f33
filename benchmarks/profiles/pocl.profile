kiln-profiles 1

# Work that has no row here takes the generic rows for its vector width.
target pocl/cpu/avx2
estimated for vectors of 256 bits
products  float   any  family=blocked vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768
products  double  any  family=blocked vector_width=4 item_rows=8 item_cols=6 tile_depth=256 block_rows=96 tile_rows=768 tile_cols=768

target pocl/cpu/avx512
estimated for vectors of 512 bits
products  float   any  family=blocked vector_width=16 item_rows=32 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768
products  double  any  family=blocked vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=96 tile_rows=768 tile_cols=768
