kiln-profiles 1

target */gpu
target */cpu
target */accelerator
estimated to run the kernels of a CPU on any device, with tiles that small matrices fill
reduction_panel  all  any  group_size=1 tile_cols=32 panel_cols=8 block_cols=32 group_rows=32
secular_roots,secular_vectors,member_solve,schur_substitution,unit_vectors,bulge_chase  all  any  group_size=1
member_lu,member_cholesky,member_qr,member_eigh,member_svd  all  any  group_size=1 tile_cols=16
