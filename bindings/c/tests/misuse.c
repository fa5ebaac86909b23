// Stops, and the mistakes that the library promises to survive.

#include <assert.h>
#include <stddef.h>
#include <string.h>

#include "outflank.h"

static const char ENDLESS[] = "{\"command\":\"solve\",\"position\":{}}";
static OutflankSession *session;

static void expect(char *text, const char *part) {
    assert(strstr(text, part));
    outflank_free(text);
}

static void interfere(const char *event, void *stop) {
    assert(strstr(event, "\"event\":"));
    expect(outflank_run(session, ENDLESS, NULL, NULL, NULL), "running another command");
    outflank_stop_raise(stop);
}

int main(void) {
    char *error = NULL;
    session = outflank_open("{\"threads\":0}", &error);
    assert(!session);
    expect(error, "cannot search on 0 threads");
    session = outflank_open("{\"a\\u0000b\":1}", &error);
    assert(!session);
    expect(error, "unknown field");
    session = outflank_open("[", NULL);
    assert(!session);
    expect(outflank_run(NULL, ENDLESS, NULL, NULL, NULL), "the session is NULL");

    session = outflank_open(NULL, &error);
    assert(session && !error);
    expect(outflank_run(session, NULL, NULL, NULL, NULL), "the command is NULL");
    expect(outflank_run(session, "\xff", NULL, NULL, NULL), "not UTF-8");
    expect(outflank_run(session, "{\"command\":\"fly\"}", NULL, NULL, NULL), "{\"refused\":");

    OutflankStop *stop = outflank_stop_new();
    expect(outflank_run(session, ENDLESS, stop, interfere, stop), "{\"reply\":");
    expect(outflank_run(session, ENDLESS, stop, NULL, NULL), "{\"reply\":");
    outflank_stop_free(stop);
    outflank_close(session);

    outflank_stop_raise(NULL);
    outflank_stop_free(NULL);
    outflank_free(NULL);
    outflank_close(NULL);
    return 0;
}
