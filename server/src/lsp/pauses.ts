/** After a keystroke, before kustomize or helm is run. */
export const TYPING_PAUSE_MS = 250;
/** After a keystroke, before what is half typed gets its squiggle, in a client that does not tell where its caret is. */
export const HALF_TYPED_PAUSE_MS = 600;
/** After a keystroke, before the check of all builds goes on. */
export const BACKGROUND_PAUSE_MS = 1500;
