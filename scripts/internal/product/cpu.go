package product

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
)

// tick is the unit of processor time in /proc.
const tick = 10 * time.Millisecond

// CPUTime returns the processor time that the process has used, which other work
// on the machine disturbs far less than a rate. It needs Linux.
func (p *Process) CPUTime() (time.Duration, error) { return cpuTime(p.ID()) }

func cpuTime(process int) (time.Duration, error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", process))
	if err != nil {
		return 0, err
	}
	// The fields after the program's name.
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	user, _ := strconv.Atoi(fields[11])
	system, err := strconv.Atoi(fields[12])
	return time.Duration(user+system) * tick, err
}

// CPUTimes returns the processor time of some servers, and that of everything else
// on the machine but this program, such as their database.
func CPUTimes(servers ...*Process) (own, other time.Duration, err error) {
	for _, server := range servers {
		used, err := server.CPUTime()
		if err != nil {
			return 0, 0, err
		}
		own += used
	}
	self, err := cpuTime(os.Getpid())
	if err != nil {
		return 0, 0, err
	}
	stat, err := os.ReadFile("/proc/stat")
	if err != nil {
		return 0, 0, err
	}
	var user, nice, system, idle, waiting, interrupts, softInterrupts time.Duration
	_, err = fmt.Sscanf(string(stat), "cpu %d %d %d %d %d %d %d", &user, &nice, &system, &idle, &waiting, &interrupts, &softInterrupts)
	return own, (user+nice+system+interrupts+softInterrupts)*tick - own - self, err
}
