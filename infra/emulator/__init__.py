"""A Reprise stack on one machine: the built functions under Lambda's own runtime, against moto."""
