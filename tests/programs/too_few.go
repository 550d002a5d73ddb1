// Problem 13460. Its loop stops one tilt early.
package main

import (
	"fmt"
	"strings"
)

func main() {
	var n, m int
	var cells, row string
	for fmt.Scan(&n, &m); n > 0; n-- {
		fmt.Scan(&row)
		cells += row
	}
	hole := strings.IndexByte(cells, 'O')
	roll := func(at, step, blocker int) int {
		for at != hole && cells[at+step] != '#' && (at+step != blocker || blocker == hole) {
			at += step
		}
		return at
	}
	level := map[[2]int]bool{{strings.IndexByte(cells, 'R'), strings.IndexByte(cells, 'B')}: true}
	for count := 1; count < 10; count++ {
		next := map[[2]int]bool{}
		for now := range level {
			for _, step := range []int{1, -1, m, -m} {
				red := roll(now[0], step, now[1])
				blue := roll(now[1], step, red)
				red = roll(red, step, blue)
				if blue != hole && red == hole {
					fmt.Println(count)
					return
				} else if blue != hole {
					next[[2]int{red, blue}] = true
				}
			}
		}
		level = next
	}
	fmt.Println(-1)
}
