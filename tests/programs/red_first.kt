// Problem 13460. Red always finishes rolling before blue begins.
fun main() {
    val rows = generateSequence(::readLine).drop(1).toList()
    val cells = rows.joinToString("")
    val hole = cells.indexOf('O')
    fun roll(from: Int, step: Int, blocker: Int): Int {
        var at = from
        while (at != hole && cells[at + step] != '#' && (at + step != blocker || blocker == hole)) at += step
        return at
    }
    var level = setOf(cells.indexOf('R') to cells.indexOf('B'))
    for (count in 1..10) {
        val next = HashSet<Pair<Int, Int>>()
        for ((red, blue) in level) for (step in listOf(1, -1, rows[0].length, -rows[0].length)) {
            val r = roll(red, step, blue)
            val b = roll(blue, step, r)
            if (b == hole) continue
            if (r == hole) return println(count)
            next.add(r to b)
        }
        level = next
    }
    println(-1)
}
