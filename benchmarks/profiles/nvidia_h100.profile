kiln-profiles 1

# From kiln-tune.
target nvidia/gpu/hopper/h100 80gb hbm3
measured on NVIDIA H100 80GB HBM3, driver 580.178.04
matrix_product_nn,matrix_product_nt float large vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=8 item_rows=8 item_cols=16 tile_depth=16 resident_groups=2
matrix_product_tn,matrix_product_tt float large vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=16 item_rows=8 item_cols=16 tile_depth=8 resident_groups=1
products float medium vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=16
matrix_product_nn,matrix_product_tn,matrix_product_tt float small vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=4 tile_depth=16
matrix_product_nt float small vector_width=4 family=tiled group_rows=8 group_cols=8 item_rows=4 item_cols=4 tile_depth=16
matrix_product_nn,matrix_product_tn float tiny vector_width=2 groups_per_unit=2 family=tiled group_rows=4 group_cols=8 item_rows=4 item_cols=2 tile_depth=8
matrix_product_nt,matrix_product_tt float tiny vector_width=4 groups_per_unit=2 family=tiled group_rows=4 group_cols=8 item_rows=4 item_cols=2 tile_depth=8
matrix_product_nn,matrix_product_nt,matrix_product_tt float deep vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=16
matrix_product_tn float deep vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=16 item_rows=4 item_cols=4 tile_depth=16
products float skinny vector_width=4 groups_per_unit=3 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=16 tile_depth=16
matrix_product_nn float skinny64 vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=16
matrix_product_tn float skinny64 vector_width=4 groups_per_unit=3 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=8 tile_depth=16 resident_groups=5
matrix_product_nn,matrix_product_nt,matrix_product_tn float skinny32 vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=8 tile_depth=16
matrix_product_nn,matrix_product_tn float skinny16 vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=4 tile_depth=16
estimated to stay as the generic rows, which the wider class above would hide
matrix_product_nt,matrix_product_tt float skinny64 vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=16 item_rows=4 item_cols=4 tile_depth=16
matrix_product_tt float skinny32 vector_width=4 groups_per_unit=2 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=4 tile_depth=16
matrix_product_nt,matrix_product_tt float skinny16 vector_width=4 groups_per_unit=2 family=tiled group_rows=32 group_cols=4 item_rows=4 item_cols=4 tile_depth=16
