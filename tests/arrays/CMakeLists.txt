set(all_thorough ON)
kiln_add_test_folder(user_functions)
