// The copycat in C: cc -o copycat copycat.c && throwdown arena run:./copycat watcher

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    const char *seed = getenv("THROWDOWN_SEED");
    srand(seed ? strtoul(seed, NULL, 10) : 1);

    char move[16] = {"RPS"[rand() % 3]};
    do {
        puts(move);
        fflush(stdout);  // Or the move stays in C's buffer, and the clock runs out.
    } while (scanf("%15s", move) == 1);
    return 0;
}
