kiln_add_test_folder()
set(longest device/random_statements device/edges device/element_types)
kiln_start_first(${longest})
kiln_leave_to_thorough(${longest} device/algebra device/far_offsets)
