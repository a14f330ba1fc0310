<?php
// Prints the classes and functions of the PHP that runs it, in lower case.

$classes = [...get_declared_classes(), ...get_declared_interfaces(), ...get_declared_traits()];
$functions = array_map(fn ($name) => "$name()", get_defined_functions()['internal']);
$names = array_map('strtolower', [...$classes, ...$functions]);
sort($names);
echo "# From PHP (The PHP Group, PHP License 3.01), by `make php-api`.\n";
echo wordwrap(implode(' ', $names), 2000), "\n";
