/** Probes and switches for Java, as `Dialect` in the parent folder describes. */
final class TiltileProbe {
    static final char[] SWITCHES = new char[1 << 14];
    private static final boolean[] PASSED = new boolean[1 << 14];
    private static long fuel, burnt, lap = 1024;
    static boolean recordsCoverage;

    static {
        try (java.io.Reader file = new java.io.FileReader("tiltile-switches.txt")) {
            java.io.StreamTokenizer numbers = new java.io.StreamTokenizer(file);
            fuel = next(numbers);
            recordsCoverage = next(numbers) == 1;
            for (long which; (which = next(numbers)) >= 0; ) {
                SWITCHES[(int) which] = (char) next(numbers);
            }
        } catch (java.io.IOException unreadable) {
            System.exit(3);
        }
    }

    private TiltileProbe() {}

    private static long next(java.io.StreamTokenizer numbers) throws java.io.IOException {
        return numbers.nextToken() == java.io.StreamTokenizer.TT_EOF ? -1 : (long) numbers.nval;
    }

    /** Returns false, so that it can follow a condition. */
    static boolean at(int probe) {
        if (++burnt >= fuel) {
            System.err.println("\n@tiltile spent");
            System.exit(3);
        }
        if (!recordsCoverage) {
            return false;
        }
        if (burnt == lap) {
            lap *= 2;
            java.util.Arrays.fill(PASSED, false);
            System.err.println("\n@tiltile lap");
        }
        if (!PASSED[probe]) {
            PASSED[probe] = true;
            System.err.println("\n@tiltile " + probe);
        }
        return false;
    }
}
