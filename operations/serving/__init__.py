"""The site's processes and threads, as `rally serve` starts them."""
