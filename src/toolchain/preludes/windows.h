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

#ifdef __cplusplus
#include <algorithm>
using std::max;
using std::min;
#elif !defined(NOMINMAX)
#define min(one, other) ((one) < (other) ? (one) : (other))
#define max(one, other) ((one) > (other) ? (one) : (other))
#endif
