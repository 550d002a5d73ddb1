/* As much of Windows.h as solutions use. */
#pragma once
#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef int BOOL;
typedef unsigned UINT, DWORD;
typedef unsigned char BYTE;
#define TRUE 1
#define FALSE 0
#define Sleep(milliseconds) ((void)0)
#define ZeroMemory(to, size) memset(to, 0, size)

/* The C library of other systems has a function of this name. */
#define index tiltile_index

#if !defined(__cplusplus) && !defined(NOMINMAX)
#define min(one, other) ((one) < (other) ? (one) : (other))
#define max(one, other) ((one) > (other) ? (one) : (other))
#endif
