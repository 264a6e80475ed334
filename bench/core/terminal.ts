/** The size of the terminal in which an interactive case runs. */
export const TERMINAL_SIZE = { cols: 100, rows: 50 };

/** How each line starts in which a pseudo-terminal passes on what was printed: `{"printed":"…"}`. */
export const PRINTED = '{"printed":';
