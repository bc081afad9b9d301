# That the sources keep to their layers. It reads them, and needs nothing built.
cutocl_add_python_test(layers -m unittest test_layers)
