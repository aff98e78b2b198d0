"""Read and check the environment, for `rally.settings`."""
