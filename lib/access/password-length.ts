/** In a file of its own, so that forms can import it without the hashing. */
export const passwordLength = { min: 12, max: 256 };
