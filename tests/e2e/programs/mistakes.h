#pragma once

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int makes(const char* mistake) {
    static const char* chosen;
    if (chosen == NULL) {
        chosen = getenv("MISTAKE") != NULL ? getenv("MISTAKE") : "";
    }
    return strcmp(chosen, mistake) == 0;
}

// Where a game is lost.
static void failIfAsked(void) {
    if (makes("crash")) {
        raise(SIGSEGV);
    }
    while (makes("hang")) {
        pause();
    }
}
