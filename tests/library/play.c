/* Plays each file that it is given, and says what playGame returned. */
#include <stdio.h>

#include "game.h"

int main(int argc, char** argv) {
    printf("null: %d\n", playGame(NULL));
    for (int i = 1; i < argc; ++i) {
        printf("returned: %d\n", playGame(argv[i]));
    }
    char word[16] = "";
    return scanf("%15s", word) == 1 && printf("left on stdin: %s\n", word) > 0 ? 0 : 1;
}
