// Textures that the host knows when it builds a kernel.

// The four words at these coordinates, from the image of the texture with this number.
#define cutocl_read_image(number, image, x, y, z) CUTOCL_READ_##number(image, x, y, z)
