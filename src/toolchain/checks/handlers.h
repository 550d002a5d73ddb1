/* What -fsanitize=bounds,return calls, for a compiler that lacks the sanitizer's library, as MinGW
 * does. It includes no header, so that the program still sees only the names that it asked for. */

#ifdef __cplusplus
extern "C" {
#endif

struct tiltile_place {
    const char *file;
    unsigned line, column;
};

#ifdef _WIN32
int tiltile_write(int, const void *, unsigned) __asm__("_write");
#else
int tiltile_write(int, const void *, __SIZE_TYPE__) __asm__("write");
#endif

/* Each place is reported once. */
__attribute__((no_sanitize_undefined)) static void tiltile_report(void *data, const char *what) {
    struct tiltile_place *place = (struct tiltile_place *)data;
    char text[512];
    if (place->line) {
        const char *format = "\n%.200s:%u:%u: runtime error: %s\n";
        int length = __builtin_sprintf(text, format, place->file, place->line, place->column, what);
        tiltile_write(2, text, length);
        place->line = 0;
    }
}

void __ubsan_handle_out_of_bounds(void *data, void *index) {
    (void)index;
    tiltile_report(data, "index out of bounds");
}

void __ubsan_handle_missing_return(void *data) {
    tiltile_report(data, "reached the end without returning a value");
    __builtin__exit(1);
}

#ifdef __cplusplus
}
#endif
