kiln-profiles 1

# From kiln-tune. Work that has no row here takes the generic rows for its vector width.
target intel/cpu/avx2/epyc
target intel/cpu/avx2
measured on AMD EPYC, driver 2026.22.10.0.01_160000
matrix_product_nn,matrix_product_nt,matrix_product_tn float large vector_width=8 item_rows=16 item_cols=6 tile_depth=384 block_rows=128 tile_rows=1536 tile_cols=768
matrix_product_tt float large vector_width=8 item_rows=16 item_cols=6 tile_depth=384 block_rows=96 tile_rows=1536 tile_cols=768
matrix_product_nn double large vector_width=4 item_rows=8 item_cols=6 tile_depth=256 block_rows=32 tile_rows=768 tile_cols=768
matrix_product_nt double large vector_width=4 item_rows=8 item_cols=6 tile_depth=256 block_rows=96 tile_rows=768 tile_cols=768
matrix_product_tn double large vector_width=4 groups_per_unit=2 item_rows=8 item_cols=6 tile_depth=384 block_rows=32 tile_rows=768 tile_cols=768
