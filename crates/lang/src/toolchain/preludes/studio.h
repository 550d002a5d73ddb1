/* What Visual Studio's library adds to the standard one. A program gets the parts that it names.
 * Real headers come first, so that their own declarations are not renamed. They are few, since each
 * brings names that a program may have for itself, as <string.h> brings `index`. */
#include <stdarg.h>
#include <stdio.h>

/* For: scanf_s fscanf_s sscanf_s */
/* Each %s, %c and %[ is followed by a size, which the standard functions do not take. */
static int tiltile_scan(FILE *file, const char *text, const char *format, ...) {
    void *to[16] = {0};
    const char *at = format;
    int count = 0;
    va_list arguments;
    va_start(arguments, format);
    while (count < 16 && *at) {
        if (*at++ != '%') continue;
        if (*at == '*' || *at == '%') {
            at++;
            continue;
        }
        while (*at >= '0' && *at <= '9') at++;
        to[count++] = va_arg(arguments, void *);
        if (*at == 's' || *at == 'c' || *at == '[') (void)va_arg(arguments, unsigned);
    }
    va_end(arguments);
#define TILTILE_TARGETS to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], \
    to[8], to[9], to[10], to[11], to[12], to[13], to[14], to[15]
    return file ? fscanf(file, format, TILTILE_TARGETS) : sscanf(text, format, TILTILE_TARGETS);
}
#define scanf_s(...) tiltile_scan(stdin, 0, __VA_ARGS__)
#define fscanf_s(file, ...) tiltile_scan(file, 0, __VA_ARGS__)
#define sscanf_s(...) tiltile_scan(0, __VA_ARGS__)

/* For: printf_s fprintf_s */
#define printf_s printf
#define fprintf_s fprintf

/* For: fopen_s freopen_s errno_t */
#define errno_t int
#define fopen_s(file, name, mode) ((*(file) = fopen(name, mode)) == 0)
#define freopen_s(file, name, mode, stream) ((*(file) = freopen(name, mode, stream)) == 0)

/* For: gets_s strcpy_s strcat_s sprintf_s memcpy_s */
#include <string.h>
#define index tiltile_index
static char *tiltile_gets(char *line, size_t size) {
    size_t length = 0;
    int letter;
    while ((letter = getchar()) != EOF && letter != '\n')
        if (length + 1 < size) line[length++] = (char)letter;
    line[length] = 0;
    return letter == EOF && length == 0 ? 0 : line;
}
#define TILTILE_TEXT_FUNCTIONS(size) \
    static inline int tiltile_strcpy(char *to, size const char *from) { return !strcpy(to, from); } \
    static inline int tiltile_strcat(char *to, size const char *from) { return !strcat(to, from); } \
    static inline int tiltile_sprintf(char *to, size const char *format, ...) { \
        int length; \
        va_list arguments; \
        va_start(arguments, format); \
        length = vsprintf(to, format, arguments); \
        va_end(arguments); \
        return length; \
    }
#define TILTILE_SIZE size_t size,
TILTILE_TEXT_FUNCTIONS(TILTILE_SIZE)
#ifdef __cplusplus
/* C++ may leave the size out. */
TILTILE_TEXT_FUNCTIONS()
template <size_t size> char *tiltile_gets(char (&line)[size]) { return tiltile_gets(line, size); }
#endif
#define gets_s tiltile_gets
#define strcpy_s tiltile_strcpy
#define strcat_s tiltile_strcat
#define sprintf_s tiltile_sprintf
#define memcpy_s(to, size, from, count) (memcpy(to, from, count) == 0)

/* For: __int64 _countof __min __max */
#ifndef _WIN32
#define __int64 long long
#define _countof(array) (sizeof(array) / sizeof *(array))
#define __min(one, other) ((one) < (other) ? (one) : (other))
#define __max(one, other) ((one) > (other) ? (one) : (other))
#endif

/* For: getch _getch kbhit _kbhit */
#ifdef _WIN32
#include <conio.h>
#endif
#define getch() '\r'
#define _getch() '\r'
#define kbhit() 1
#define _kbhit() 1

/* For: system */
#include <stdlib.h>
static int tiltile_system(const char *command) { return !command; }
#ifdef __cplusplus
#include <cstdlib>
namespace std {
using ::tiltile_system;
}
#endif
#define system(command) tiltile_system(command)
