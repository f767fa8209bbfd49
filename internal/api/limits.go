package api

import (
	"net/netip"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/maypok86/otter/v2"
	"golang.org/x/time/rate"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
)

// burstSeconds is how many seconds' worth of its rate a caller may spend at once.
const burstSeconds = 20

// limits holds a token bucket for each recent key and address.
type limits struct {
	buckets *otter.Cache[string, *rate.Limiter]
}

func newLimits() *limits {
	return &limits{otter.Must(&otter.Options[string, *rate.Limiter]{
		MaximumSize:      50_000,
		ExpiryCalculator: otter.ExpiryAccessing[string, *rate.Limiter](5 * time.Minute),
	})}
}

func (l *limits) allow(who string, perMinute int, now time.Time) bool {
	bucket, _ := l.buckets.ComputeIfAbsent(who, func() (*rate.Limiter, bool) {
		return rate.NewLimiter(rate.Limit(perMinute)/60, max(1, perMinute/(60/burstSeconds))), false
	})
	return bucket.AllowN(now, 1)
}

func (s *Server) limitRate(c *gin.Context, caller auth.Principal) error {
	who, perMinute := caller.ID, caller.RatePerMinute
	if caller.Anonymous() {
		who, perMinute = clientNetwork(c), s.PublicRatePerMinute
	}
	if perMinute == 0 || s.limits.allow(who, perMinute, s.Now()) {
		return nil
	}
	c.Header("Retry-After", strconv.Itoa(1+59/perMinute)) // the seconds that one token takes, rounded up
	return fault.New(fault.CodeRateLimited, "too many requests: the limit is %d a minute", perMinute)
}

// clientNetwork is the caller's address or, since one subscriber has a whole
// IPv6 network, its first 64 bits.
func clientNetwork(c *gin.Context) string {
	client := c.ClientIP()
	if address, err := netip.ParseAddr(client); err == nil && address.Unmap().Is6() {
		return netip.PrefixFrom(address.WithZone(""), 64).Masked().String()
	}
	return client
}
