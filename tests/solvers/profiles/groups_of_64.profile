kiln-profiles 1

target */gpu
target */cpu
target */accelerator
estimated to run the kernels of a GPU on any device
substitution,unbounded_substitution,row_exchange,lu_panel  all  any  group_size=64
cholesky_block        all             any  group_size=64 item_rows=2
rescale,probe_writer  all             any  group_size=64
hermitian_copy        all             any  group_size=64 tile_cols=32
qr_panel              32bit,64bit     any  group_size=64 panel_cols=32 block_cols=256 groups_per_unit=2
qr_panel              complex_double  any  group_size=64 panel_cols=16 block_cols=256 groups_per_unit=2
