/** Objects below this id came with the server. */
export const firstUserId = 16_384;
