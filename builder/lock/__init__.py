"""From image specs to exact artifacts, and the store that holds them."""
