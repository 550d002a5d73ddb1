/* What -fsanitize=bounds,return calls, for a compiler that lacks the sanitizer's library, as MinGW
 * does. It includes no header, so that the program still sees only the names that it asked for. */

#ifdef __cplusplus
extern "C" {
#endif

struct tiltile_place {
    const char *file;
    unsigned line, column;
};

#define TILTILE_TEXT(prefix) #prefix
#define TILTILE_SYMBOL(prefix, name) __asm__(TILTILE_TEXT(prefix) name)
#ifdef _WIN32
int tiltile_write(int, const void *, unsigned) TILTILE_SYMBOL(__USER_LABEL_PREFIX__, "_write");
#else
int tiltile_write(int, const void *, __SIZE_TYPE__) TILTILE_SYMBOL(__USER_LABEL_PREFIX__, "write");
#endif
__attribute__((noreturn)) void tiltile_exit(int) TILTILE_SYMBOL(__USER_LABEL_PREFIX__, "_exit");

/* Each place is reported once. */
static void tiltile_report(void *data, const char *what) {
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
    tiltile_exit(1);
}

#ifdef __cplusplus
}
#endif
