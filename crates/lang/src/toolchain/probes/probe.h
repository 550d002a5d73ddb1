/* Probes and switches for C and C++, as `Dialect` in the parent folder describes. */
#include <stdio.h>
#include <stdlib.h>

static unsigned short tiltile_switches[1 << 14];
static char tiltile_passed[1 << 14];
static long long tiltile_fuel, tiltile_burnt, tiltile_lap = 1024;
static int tiltile_records_coverage;

/* A global's value may ask for a switch before `main` begins. */
static int tiltile_load(void) {
    FILE *file = fopen("tiltile-switches.txt", "r");
    int which, setting;
    if (!file || fscanf(file, "%lld %d", &tiltile_fuel, &tiltile_records_coverage) != 2) _Exit(3);
    while (fscanf(file, "%d %d", &which, &setting) == 2) tiltile_switches[which] = setting;
    fclose(file);
    return 1;
}

#define TILTILE_SWITCH(which) ((tiltile_fuel || tiltile_load()) ? tiltile_switches[which] : 0)

static void tiltile_probe(int probe) {
    if (!tiltile_fuel) tiltile_load();
    if (++tiltile_burnt >= tiltile_fuel) {
        fputs("\n@tiltile spent\n", stderr);
        _Exit(3);
    }
    if (!tiltile_records_coverage) return;
    if (tiltile_burnt == tiltile_lap) {
        tiltile_lap *= 2;
        for (size_t at = 0; at < sizeof tiltile_passed; at++) tiltile_passed[at] = 0;
        fputs("\n@tiltile lap\n", stderr);
    }
    if (!tiltile_passed[probe]) fprintf(stderr, "\n@tiltile %d\n", probe);
    tiltile_passed[probe] = 1;
}
