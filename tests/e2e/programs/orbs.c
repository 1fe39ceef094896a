// Orbs, as a student might write it. MISTAKE in the environment names a mistake for it to make.

#include "mistakes.h"

typedef struct {
    int height;
    int width;
    char keys[5];
    char icon;
    char poweredIcon;
    int y;
    int x;
    int power;
    int score;
    int items;
    char* cells;
} Game;

static char* cellAt(const Game* game, int y, int x) {
    return &game->cells[(y * game->width) + x];
}

static void addThing(Game* game, char tag, int y, int x) {
    for (int i = 0; tag == 'B' && i < 4 * 6; ++i) {
        const int isDoor = i / 6 >= (makes("short-door") ? 3 : 2) && (i % 6 == 2 || i % 6 == 3);
        *cellAt(game, y + (i / 6), x + (i % 6)) = isDoor ? '&' : '-';
    }
    if (tag == 'I' && !(makes("at-most-100-items") && game->items == 100)) {
        *cellAt(game, y, x) = '$';
        ++game->items;
    } else if (tag == 'E' || tag == 'P') {
        *cellAt(game, y, x) = tag == 'P' ? '*' : makes("small-enemy") ? 'x' : 'X';
    }
}

static void load(Game* game, const char* path) {
    FILE* file = fopen(path, "r");
    char line[99];
    fgets(line, sizeof line, file);
    sscanf(line, "%d %d", &game->height, &game->width);
    fgets(line, sizeof line, file);
    const char* keys =
        (line[0] == '\n' && !makes("no-default-keys")) || makes("fixed-keys") ? "a d w s q" : line;
    char* key = game->keys;
    sscanf(keys, "%c %c %c %c %c", key, key + 1, key + 2, key + 3, key + 4);
    fscanf(file, " %c %c %d %d", &game->icon, &game->poweredIcon, &game->y, &game->x);
    game->cells = malloc((size_t)game->height * (size_t)game->width);
    memset(game->cells, ' ', (size_t)game->height * (size_t)game->width);
    char tag = 0;
    for (int y = 0, x = 0; fscanf(file, " %c %d %d", &tag, &y, &x) == 3;) {
        addThing(game, tag, y, x);
    }
    fclose(file);
}

static void draw(const Game* game, int isDead) {
    printf("Score: %d%s\nItems remaining: %d\n", game->score, makes("trailing-space") ? " " : "",
           game->items);
    const char icon = game->power > 0 && !makes("no-powered-icon") ? game->poweredIcon : game->icon;
    for (int y = -1; y <= game->height; ++y) {
        for (int x = -1; x <= game->width; ++x) {
            if (y < 0 || x < 0 || y == game->height || x == game->width) {
                putchar('*');
            } else if (y == game->y && x == game->x) {
                putchar(isDead ? '@' : icon);
            } else {
                putchar(*cellAt(game, y, x));
            }
        }
        putchar('\n');
    }
}

static int isOpen(const Game* game, int y, int x) {
    if (y < 0 || x < 0 || y >= game->height - makes("short-board") || x >= game->width) {
        return 0;
    }
    return *cellAt(game, y, x) != '-' && (*cellAt(game, y, x) != '&' || makes("open-door"));
}

// Returns whether the player has died.
static int meet(Game* game, char thing, int powerBefore) {
    if (thing == '*') {
        game->power = makes("power-adds-up") ? game->power + 7 : 7 + makes("power-of-8");
        game->score += makes("orb-scores");
    }
    if (thing == 'X' &&
        (makes("safe-seventh-key") ? powerBefore : game->power) <= makes("unsafe-sixth-key")) {
        return 1;
    }
    game->items -= thing == '$';
    game->score += thing == '$' || (thing == 'X' && !makes("enemy-scores-nothing"));
    if (!(thing == '$' && makes("item-stays"))) {
        *cellAt(game, game->y, game->x) = ' ';
    }
    return 0;
}

static int step(Game* game, long way) {
    way = makes("up-is-down") && way >= 2 ? 5 - way : way;
    const int y = game->y + (way == 3) - (way == 2);
    const int x = game->x + (way == 1) - (way == 0);
    const int powerBefore = game->power;
    const int moves = isOpen(game, y, x);
    game->power -= game->power > 0 && (moves || !makes("free-bumps"));
    if (!moves) {
        return makes("rules-by-picture") && meet(game, game->icon, powerBefore);
    }
    game->y = y;
    game->x = x;
    return meet(game, *cellAt(game, y, x), powerBefore);
}

static const char* play(Game* game) {
    draw(game, 0);
    for (char key = 0;;) {
        printf("Enter input: ");
        scanf(" %c", &key);
        const char* found = memchr(game->keys, makes("any-case") ? key | ' ' : key, sizeof game->keys);
        if (found == NULL) {
            puts("Invalid input.");
            game->power -= game->power > 0 && makes("unknown-key-costs-power");
        } else if (found == &game->keys[4]) {
            game->score *= !makes("quitting-loses-score");
            return "You have quit.";
        } else if (step(game, found - game->keys)) {
            draw(game, !makes("no-corpse"));
            failIfAsked();
            return "You have died.";
        } else if (game->items > 0 || makes("never-wins")) {
            draw(game, 0);
        } else {
            if (makes("frame-at-win")) {
                draw(game, 0);
            }
            return "Congratulations! You have won.";
        }
    }
}

int main(int count, char** arguments) {
    Game game = {0};
    load(&game, arguments[count - 1]);
    puts(play(&game));
    printf("Final score: %d%s", game.score, makes("no-last-line-end") ? "" : "\n");
    free(makes("leak-at-win") && game.items == 0 ? NULL : game.cells);
    game.cells = NULL;
    return makes("status-3") ? 3 : 0;
}
