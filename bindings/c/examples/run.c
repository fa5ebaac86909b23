// Runs each argument as a command. Outcomes go to standard output, and events to standard error.

#include <stdio.h>

#include "outflank.h"

static void show(const char *event, void *stream) { fprintf(stream, "%s\n", event); }

int main(int count, char **arguments) {
    char *error = NULL;
    OutflankSession *session = outflank_open("{\"threads\":1,\"hash_mb\":64}", &error);
    if (!session) {
        fprintf(stderr, "%s\n", error);
        outflank_free(error);
        return 1;
    }
    for (int i = 1; i < count; i++) {
        char *outcome = outflank_run(session, arguments[i], NULL, show, stderr);
        puts(outcome);
        outflank_free(outcome);
    }
    outflank_close(session);
    return 0;
}
