kiln-profiles 1

target */gpu
target */cpu
target */accelerator
estimated to run the kernels of a GPU on any device
reduction_panel  all  any  group_size=64 tile_cols=32 panel_cols=8 block_cols=32
secular_roots,secular_vectors,schur_substitution,unit_vectors  all  any  group_size=32
member_lu,member_cholesky,member_qr,member_solve,member_eigh,member_svd  all  any  group_size=32 least_side=16 tile_cols=16 panel_cols=2 item_elements=64
bulge_chase  all  any  group_size=64
