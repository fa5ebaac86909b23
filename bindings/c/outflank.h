/* Generated from bindings/c/src/lib.rs. To renew it: RENEW=1 cargo test --test header */

#ifndef OUTFLANK_H
#define OUTFLANK_H

// An engine with its book, base of games and exercise. It runs one command at a time, on the
// caller's thread and its own helpers.
typedef struct OutflankSession OutflankSession;

// A signal that ends commands early. It is never lowered.
typedef struct OutflankStop OutflankStop;

// Is given each event of a command as JSON, which is valid until it returns. It is called on the
// thread that called `outflank_run`, and must not throw or jump out.
typedef void (*OutflankObserver)(const char *event, void *context);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Starts a session. `setup` is NULL or JSON such as `{"threads":1,"hash_mb":64,"seed":7}`.
//
// On failure it returns NULL and, unless `error` is NULL, leaves the reason there, which is to be
// given to `outflank_free`.
//
// # Safety
// `setup` is NULL or a C string, and `error` is NULL or can be written.
struct OutflankSession *outflank_open(const char *setup, char **error);

// Runs a command such as `{"command":"describe","position":{}}`, and returns `{"reply":...}` or
// `{"refused":"why"}`, which is to be given to `outflank_free`. All text is UTF-8.
//
// `stop` and `observer` may be NULL. `context` is passed on to `observer`.
//
// # Safety
// `command` is NULL or a C string. `session` and `stop` are NULL or stay open until it returns.
char *outflank_run(const struct OutflankSession *session,
                   const char *command,
                   const struct OutflankStop *stop,
                   OutflankObserver observer,
                   void *context);

// Ends a session.
//
// # Safety
// `session` is NULL, or is open and runs no command.
void outflank_close(struct OutflankSession *session);

// Frees a text that this library has returned.
//
// # Safety
// `text` is NULL, or such a text, unchanged and not yet freed.
void outflank_free(char *text);

// A stop that is not raised, which is to be given to `outflank_stop_free`.
struct OutflankStop *outflank_stop_new(void);

// Has each command with this stop reply with what it has found so far. Any thread may call it, and
// so may an observer, but not a signal handler.
//
// # Safety
// `stop` is NULL or has not been freed.
void outflank_stop_raise(const struct OutflankStop *stop);

// Frees a stop.
//
// # Safety
// `stop` is NULL, or has not been freed and is in no call.
void outflank_stop_free(struct OutflankStop *stop);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* OUTFLANK_H */
