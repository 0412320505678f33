kiln-profiles 1

# Mali has no separate local memory, and both families lower the group limit as a kernel takes more registers.
# So tiles are shallow and groups small.
target arm/gpu
target qualcomm/gpu
estimated from the limits on groups and registers
vector_saxpy,matrix_saxpy  32bit  any               vector_width=4 group_size=128 group_lanes=128
rank_update                32bit  any               vector_width=4 group_size=128 group_lanes=32
scalar_reduction           32bit  any               vector_width=4 group_size=128 group_lanes=128 item_vectors=16 groups_per_unit=8
matrix_vector_n            32bit  any               vector_width=4 group_size=128 group_lanes=32 item_lines=4 groups_per_unit=4
matrix_vector_t            32bit  any               vector_width=4 group_size=128 group_lanes=128 item_vectors=4 groups_per_unit=4
products                   32bit  small,deep,large  family=tiled vector_width=4 group_rows=8 group_cols=8 item_rows=4 item_cols=4 tile_depth=8 groups_per_unit=2
