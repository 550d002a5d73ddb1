/** Records the small integers of a program in Java, as `../trace.rs` describes. */
final class TiltileTracer {
    private static final int MAX_SNAPSHOTS = 10_000;
    private static final int MAX_CHARACTERS = 2 << 20;
    /** Longer sequences, at each depth of nesting, are tables and not positions. */
    private static final int[] MAX_LENGTHS = {9, 5, 2};

    private static final StringBuilder RECORD = new StringBuilder("0 1 >");
    private static final java.util.Map<Class<?>, java.util.List<java.lang.reflect.Field>> FIELDS =
            new java.util.HashMap<>();
    private static int snapshots;
    static int depth;
    /** The program may close its own stream, as a writer round it does. */
    private static final java.io.PrintStream OUTPUT = System.out;

    static {
        System.setOut(new java.io.PrintStream(new java.io.ByteArrayOutputStream()));
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> finish("cut"));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> finish("end")));
    }

    private TiltileTracer() {}

    static void snapshot(int line, char mark) {
        if (++snapshots > MAX_SNAPSHOTS || RECORD.length() > MAX_CHARACTERS) {
            finish("cut");
        }
        RECORD.append('\n').append(depth).append(' ').append(line).append(' ').append(mark);
    }

    static void see(String name, Object value) {
        read(name, value, 0);
    }

    static void last(int line, String name, Object queue) {
        Object item = null;
        if (queue instanceof java.util.Deque) {
            item = ((java.util.Deque<?>) queue).peekLast();
        } else if (queue instanceof java.util.List && !((java.util.List<?>) queue).isEmpty()) {
            item = ((java.util.List<?>) queue).get(((java.util.List<?>) queue).size() - 1);
        }
        if (item != null) {
            snapshot(line, '+');
            read("+" + name, item, 0);
        }
    }

    private static void read(String path, Object value, int nesting) {
        if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
            int number = ((Number) value).intValue();
            RECORD.append(' ').append(path).append('=');
            RECORD.append(number >= -1 && number <= 12 ? Integer.toString(number) : "");
        } else if (value == null || nesting >= MAX_LENGTHS.length) {
            return;
        } else if (value instanceof char[][]) {
            readMarbles(path, (char[][]) value);
        } else if (value.getClass().isArray()) {
            int length = java.lang.reflect.Array.getLength(value);
            for (int at = 0; at < length && length <= MAX_LENGTHS[nesting]; at++) {
                read(path + "." + at, java.lang.reflect.Array.get(value, at), nesting + 1);
            }
        } else {
            for (java.lang.reflect.Field field : fields(value.getClass())) {
                try {
                    read(path + "." + field.getName(), field.get(value), nesting + 1);
                } catch (IllegalAccessException hidden) {
                    finish("cut");
                }
            }
        }
    }

    /** The row and column of R and then of B. A marble that is not there once is at -1. */
    private static void readMarbles(String path, char[][] board) {
        for (int marble = 0; marble < 2; marble++) {
            int count = 0, row = -1, column = -1;
            for (int y = 0; y < board.length && board.length <= 13; y++) {
                for (int x = 0; board[y] != null && x < board[y].length; x++) {
                    if (board[y][x] == "RB".charAt(marble)) {
                        count++;
                        row = y;
                        column = x;
                    }
                }
            }
            read(path + ":" + 2 * marble, count == 1 ? row : -1, 0);
            read(path + ":" + (2 * marble + 1), count == 1 ? column : -1, 0);
        }
    }

    /** Those of the program's own classes, and of `Point`. None of the program's code runs. */
    private static java.util.List<java.lang.reflect.Field> fields(Class<?> type) {
        java.util.List<java.lang.reflect.Field> fields = FIELDS.get(type);
        if (fields == null) {
            fields = new java.util.ArrayList<>();
            boolean isOwn = type.getClassLoader() == TiltileTracer.class.getClassLoader();
            for (java.lang.reflect.Field field : isOwn ? type.getDeclaredFields() : type.getFields()) {
                if (!java.lang.reflect.Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                    field.setAccessible(isOwn);
                    fields.add(field);
                }
            }
            FIELDS.put(type, fields);
        }
        return fields;
    }

    /** Ends the process, since the program could catch an exception. */
    private static void finish(String how) {
        OUTPUT.print("\n@tiltile\n" + RECORD + "\n" + how + "\n");
        OUTPUT.flush();
        Runtime.getRuntime().halt(0);
    }
}
