kiln-profiles 1

target */gpu
target */cpu
target */accelerator
estimated for a test: a CPU runs each group that it has started to its end
chained_substitution  all  any  group_size=32 block_rows=16
estimated to stall at times in one type, and always in the other
qr_panel  double         any  group_size=32 panel_cols=8 patience=1000000
qr_panel  complex_float  any  group_size=32 panel_cols=8 patience=1
