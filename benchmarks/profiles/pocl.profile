kiln-profiles 1

# From kiln-tune. Work that has no row here takes the generic rows for its vector width.
target pocl/cpu/avx2/epyc
target pocl/cpu/avx2
measured on pthread-haswell-AMD EPYC, driver 3.1+debian
products float large vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768
matrix_product_nn,matrix_product_nt float skinny vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=128 tile_rows=1536 tile_cols=384
matrix_product_tn,matrix_product_tt float skinny vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768
matrix_product_nn,matrix_product_nt float skinny64 vector_width=8 item_rows=24 item_cols=4 tile_depth=128 block_rows=240 tile_rows=1536 tile_cols=384
matrix_product_tn,matrix_product_tt float skinny64 vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768
matrix_product_nn,matrix_product_nt,matrix_product_tn float skinny32 vector_width=8 item_rows=24 item_cols=4 tile_depth=192 block_rows=192 tile_rows=768 tile_cols=768
matrix_product_tt float skinny32 vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768
matrix_product_nn float skinny16 vector_width=8 item_rows=24 item_cols=4 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768
matrix_product_nt,matrix_product_tn float skinny16 vector_width=8 item_rows=24 item_cols=4 tile_depth=192 block_rows=192 tile_rows=768 tile_cols=768
matrix_product_tt float skinny16 vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768
matrix_product_nn,matrix_product_tt double large vector_width=4 item_rows=8 item_cols=6 tile_depth=384 block_rows=96 tile_rows=1536 tile_cols=768
matrix_product_nt double large vector_width=4 item_rows=8 item_cols=6 tile_depth=256 block_rows=96 tile_rows=768 tile_cols=768
matrix_product_tn double large vector_width=4 item_rows=8 item_cols=6 tile_depth=384 tile_rows=1536 tile_cols=768

# The three `products` rows were chosen by timing a few candidates on Zen 5, not by kiln-tune. They equal the generic
# rows, and those for float and double keep the Xeon's below from applying.
target pocl/cpu/avx512/epyc
measured on pthread-skylake-avx512-AMD EPYC, driver 3.1+debian
products float large vector_width=16 item_rows=32 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768
products double large vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=96 tile_rows=768 tile_cols=768
products complex_float large vector_width=8 item_rows=16 item_cols=4 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768 joined_parts=1
matrix_product_nn,matrix_product_nt complex_double large vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768

target pocl/cpu/avx512
measured on pthread-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.00GHz, driver 3.1+debian
products float large vector_width=16 item_rows=48 item_cols=8 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768
products double large vector_width=8 item_rows=32 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768
products complex_double large vector_width=8 item_rows=16 item_cols=6 tile_depth=192 block_rows=192 tile_rows=768 tile_cols=768
estimated as the generic rows, since the wide tiles above were timed only on large products
products float medium vector_width=16 item_rows=32 item_cols=6 tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768
products double medium vector_width=8 item_rows=16 item_cols=6 tile_depth=256 block_rows=96 tile_rows=768 tile_cols=768
products complex_double medium vector_width=4 item_rows=4 item_cols=6 tile_depth=256 block_rows=96 tile_rows=768 tile_cols=768
