import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarFile;

/**
 * Runs one program again and again, each time with a new class loader and so with new statics.
 *
 * <p>Arguments: a folder and its main class, or a jar and "-"; then the files of the input, output
 * and errors. The orders come on standard input and the replies go to standard output, as `Host` in
 * the parent folder describes. It is written for Java 8 and later.
 */
public final class TiltileHost {
    /** The program's classes use these in place of FileDescriptor's. */
    public static FileDescriptor in, out, err;

    /** How long threads may take to unwind after an exit, in milliseconds. */
    private static final long GRACE = 100;
    private static final Map<String, byte[]> CLASSES = new ConcurrentHashMap<>();
    private static final byte[] NOT_THE_PROGRAMS = {};
    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            noteExit(1);
        }
    };

    private static URLClassLoader classPath;
    private static File output;
    /** What readln reads from in the current case, once it has been called. */
    private static BufferedReader lineReader;
    private static volatile boolean hasExited;
    private static int exitCode;
    private static long writtenAtExit;

    private TiltileHost() {}

    /** The program's classes call this in place of System.exit. */
    public static void exit(int code) {
        noteExit(code);
        throw new Error("exit");
    }

    /** The program's classes call this in place of IO.readln, which keeps its first input for good. */
    public static synchronized String readln() throws IOException {
        if (lineReader == null) {
            lineReader = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        }
        return lineReader.readLine();
    }

    /** The same, after a prompt. */
    public static String readln(String prompt) throws IOException {
        System.out.print(prompt);
        System.out.flush();
        return readln();
    }

    /** What is written from now on, by a finally block or another thread, would never have been. */
    private static synchronized void noteExit(int code) {
        if (!hasExited) {
            exitCode = code >= 0 && code < 256 ? code : 1;
            writtenAtExit = output.length();
            hasExited = true;
        }
    }

    private static void decline() {
        Runtime.getRuntime().halt(1);
    }

    public static void main(String[] arguments) throws Exception {
        File classes = new File(arguments[0]);
        classPath = new URLClassLoader(new URL[] {classes.toURI().toURL()}, null);
        String entry = arguments[1].equals("-") ? mainClassOf(classes) : arguments[1];
        output = new File(arguments[3]);
        BufferedReader orders =
                new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        PrintStream replies = System.out;
        replies.println("ready");
        for (String order; (order = orders.readLine()) != null; ) {
            String[] words = order.isEmpty() ? new String[0] : order.split(" ");
            replies.println(runCase(entry, words, arguments[2], arguments[4]));
        }
    }

    private static String mainClassOf(File jar) throws IOException {
        try (JarFile opened = new JarFile(jar)) {
            return opened.getManifest().getMainAttributes().getValue("Main-Class");
        }
    }

    private static int runCase(String entry, String[] words, String input, String errors)
            throws Exception {
        try (FileInputStream stdin = new FileInputStream(input);
                FileOutputStream stdout = new FileOutputStream(output);
                FileOutputStream stderr = new FileOutputStream(errors)) {
            in = stdin.getFD();
            out = stdout.getFD();
            err = stderr.getFD();
            // Like the JVM's own, these keep single bytes back, and nothing flushes them at the end.
            System.setIn(new BufferedInputStream(stdin));
            System.setOut(new PrintStream(new BufferedOutputStream(stdout), true));
            System.setErr(new PrintStream(new BufferedOutputStream(stderr), true));
            hasExited = false;
            lineReader = null;
            Loader loader = new Loader();
            Thread main = new Thread(THREADS, () -> runMain(loader, entry, words), "main");
            main.setContextClassLoader(loader);
            main.start();
            awaitThreads();
            noteExit(0);
        }
        if (output.length() > writtenAtExit) {
            try (RandomAccessFile file = new RandomAccessFile(output, "rw")) {
                file.setLength(writtenAtExit);
            }
        }
        return exitCode;
    }

    private static void runMain(Loader loader, String entry, String[] words) {
        try {
            Class<?> mainClass = loader.loadClass(entry);
            Method main = mainMethodOf(mainClass);
            Object instance = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = mainClass.getDeclaredConstructor();
                constructor.setAccessible(true);
                instance = constructor.newInstance();
            }
            main.setAccessible(true);
            Object[] arguments = {words};
            main.invoke(instance, Arrays.copyOf(arguments, main.getParameterCount()));
        } catch (InvocationTargetException thrown) {
            noteExit(1);
        } catch (ReflectiveOperationException unusual) {
            decline();
        }
    }

    /**
     * Finds main as Java 25 does: with the arguments or else without, static or not. Where an older
     * Java would not start it, the first case shows that, since it gets a new process.
     */
    private static Method mainMethodOf(Class<?> mainClass) throws NoSuchMethodException {
        for (Class<?>[] parameters : new Class<?>[][] {{String[].class}, {}}) {
            for (Class<?> owner = mainClass; owner != null; owner = owner.getSuperclass()) {
                for (Method method : owner.getDeclaredMethods()) {
                    if (method.getName().equals("main")
                            && !Modifier.isPrivate(method.getModifiers())
                            && Arrays.equals(method.getParameterTypes(), parameters)) {
                        return method;
                    }
                }
            }
        }
        throw new NoSuchMethodException("main");
    }

    /** A thread that a real exit would have cut off cannot be ended, so the host goes with it. */
    private static void awaitThreads() throws InterruptedException {
        Thread[] alive = new Thread[1];
        while (THREADS.enumerate(alive) > 0) {
            boolean isOverdue = hasExited || alive[0].isDaemon();
            alive[0].join(GRACE);
            if (isOverdue && alive[0].isAlive()) {
                decline();
            }
        }
    }

    private static final class Loader extends ClassLoader {
        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve)
                throws ClassNotFoundException {
            byte[] bytes = CLASSES.computeIfAbsent(name, Loader::read);
            if (bytes == NOT_THE_PROGRAMS) {
                return getParent().loadClass(name);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }

        private static byte[] read(String name) {
            URL found = classPath.findResource(name.replace('.', '/').concat(".class"));
            if (found == null) {
                return NOT_THE_PROGRAMS;
            }
            try (InputStream file = found.openStream()) {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                byte[] block = new byte[8192];
                for (int length; (length = file.read(block)) > 0; ) {
                    bytes.write(block, 0, length);
                }
                return new ClassFile(bytes.toByteArray()).redirected();
            } catch (IOException | RuntimeException unreadable) {
                decline();
                return NOT_THE_PROGRAMS;
            }
        }
    }

    /** The constant pool of a class, as in section 4.4 of the JVM's specification. */
    private static final class ClassFile {
        private static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, METHOD = 10;
        private static final int COUNT_AT = 8;
        /** For each tag, the bytes that follow it. A text has its own length besides. */
        private static final int[] SIZES =
                {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
        private static final List<String> REDIRECTED = Arrays.asList(
                "java/lang/System exit", "java/lang/IO readln", "java/io/FileDescriptor in",
                "java/io/FileDescriptor out", "java/io/FileDescriptor err");
        /** These reach what a new class loader does not renew. */
        private static final List<String> REFUSED = Arrays.asList(
                "java/lang/Runtime", "java/lang/ProcessBuilder", "java/util/Timer",
                "java/util/concurrent/CompletableFuture", "java/util/concurrent/ForkJoinPool",
                "parallel", "parallelStream", "setDefault", "setProperty", "setSecurityManager",
                "/dev/stdin", "/dev/stdout");

        private final ByteBuffer bytes;
        /** Where each constant's tag stands, or 0 for the second half of a long one. */
        private final int[] starts;
        private int end = COUNT_AT + 2;

        ClassFile(byte[] file) {
            bytes = ByteBuffer.wrap(file);
            starts = new int[bytes.getChar(COUNT_AT)];
            for (int index = 1; index < starts.length; index++) {
                int tag = bytes.get(end);
                starts[index] = end;
                end += 1 + SIZES[tag] + (tag == TEXT ? bytes.getChar(end + 1) : 0);
                index += tag == LONG || tag == DOUBLE ? 1 : 0;
            }
        }

        /** The class, with the host as the owner of each redirected member. */
        byte[] redirected() throws IOException {
            int hostName = starts.length, hostClass = hostName + 1;
            for (int index = 1; index < starts.length; index++) {
                int tag = starts[index] == 0 ? 0 : bytes.get(starts[index]);
                if (tag == TEXT && REFUSED.contains(text(index))) {
                    decline();
                } else if ((tag == FIELD || tag == METHOD) && REDIRECTED.contains(member(index))) {
                    bytes.putChar(starts[index] + 1, (char) hostClass);
                }
            }
            bytes.putChar(COUNT_AT, (char) (hostClass + 1));
            ByteArrayOutputStream patched = new ByteArrayOutputStream();
            DataOutputStream writer = new DataOutputStream(patched);
            writer.write(bytes.array(), 0, end);
            writer.writeByte(TEXT);
            writer.writeUTF(TiltileHost.class.getName());
            writer.writeByte(CLASS);
            writer.writeChar(hostName);
            writer.write(bytes.array(), end, bytes.capacity() - end);
            return patched.toByteArray();
        }

        private String member(int index) {
            return String.join(" ", text(link(link(index, 0), 0)), text(link(link(index, 1), 0)));
        }

        /** The first or second constant that a constant refers to. */
        private int link(int index, int which) {
            return bytes.getChar(starts[index] + 1 + 2 * which);
        }

        private String text(int index) {
            int start = starts[index] + 3;
            return new String(bytes.array(), start, link(index, 0), StandardCharsets.ISO_8859_1);
        }
    }
}
