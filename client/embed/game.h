#ifndef WARREN_GAME_H
#define WARREN_GAME_H

#ifdef __cplusplus
extern "C" {
#endif

/* Plays the game in a file, in print mode: keys from stdin, frames to stdout.
 * Returns 1 once the game has ended, however it ended. Returns 0 for NULL, a bad file or output that
 * cannot be written, with the reason on stderr. */
__attribute__((visibility("default"))) int playGame(const char* filename);

#ifdef __cplusplus
}
#endif

#endif
