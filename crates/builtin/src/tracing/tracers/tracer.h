/* Records the small integers of a program in C or C++, as `../trace.rs` describes. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Anything larger is a table, and no position. */
enum { TILTILE_MAX_BYTES = 64, TILTILE_MAX_SNAPSHOTS = 10000 };

static char tiltile_record[2 << 20] = "0 1 >";
static size_t tiltile_size = 5;
static int tiltile_depth, tiltile_snapshots;

static void tiltile_finish(const char *ending) {
    printf("\n@tiltile\n%s\n%s\n", tiltile_record, ending);
    fflush(stdout);
    _Exit(0);
}

static void tiltile_end(void) { tiltile_finish("end"); }

static void tiltile_crash(int number) {
    (void)number;
    tiltile_finish("cut");
}

static void tiltile_write(const char *text) {
    size_t length = strlen(text);
    if (tiltile_size + length >= sizeof tiltile_record) tiltile_finish("cut");
    memcpy(tiltile_record + tiltile_size, text, length + 1);
    tiltile_size += length;
}

static void tiltile_snapshot(int line, char mark) {
    char text[40];
    if (tiltile_snapshots++ == 0) {
        atexit(tiltile_end);
        signal(SIGSEGV, tiltile_crash);
        signal(SIGABRT, tiltile_crash);
        signal(SIGFPE, tiltile_crash);
        signal(SIGILL, tiltile_crash);
    }
    if (tiltile_snapshots > TILTILE_MAX_SNAPSHOTS) tiltile_finish("cut");
    snprintf(text, sizeof text, "\n%d %d %c", tiltile_depth, line, mark);
    tiltile_write(text);
}

/* A struct, a pair or a short array is read as a row of ints, whatever its members are. */
static void tiltile_see(const char *name, const void *bytes, size_t size) {
    size_t width = size < sizeof(int) ? size : sizeof(int);
    for (size_t at = 0; size <= TILTILE_MAX_BYTES && at + width <= size; at += width) {
        char text[40] = "";
        int value = 0;
        memcpy(&value, (const char *)bytes + at, width);
        if (size > width) snprintf(text, sizeof text, ".%d", (int)(at / width));
        tiltile_write(" ");
        tiltile_write(name);
        tiltile_write(text);
        snprintf(text, sizeof text, value >= -1 && value <= 12 ? "=%d" : "=", value);
        tiltile_write(text);
    }
}

#define TILTILE_SEE(name) tiltile_see(#name, (const void *)&name, sizeof name)

#ifdef __cplusplus
struct TiltileCall {
    TiltileCall() { tiltile_depth++; }
    ~TiltileCall() { tiltile_depth--; }
};

template <class Queue>
auto tiltile_last(int line, const char *name, const Queue &queue, int)
    -> decltype(&queue.back(), void()) {
    tiltile_snapshot(line, '+');
    if (!queue.empty()) tiltile_see(name, &queue.back(), sizeof queue.back());
}

template <class Other> void tiltile_last(int, const char *, const Other &, long) {}

#define TILTILE_ENTER TiltileCall tiltile_call
#define TILTILE_LAST(line, queue) tiltile_last(line, "+" #queue, queue, 0)
#else
static void tiltile_leave(int *depth) { tiltile_depth = *depth - 1; }

#define TILTILE_ENTER int tiltile_call __attribute__((cleanup(tiltile_leave))) = ++tiltile_depth
#define TILTILE_LAST(line, queue) (void)0
#endif
