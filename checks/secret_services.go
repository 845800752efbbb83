package checks

import (
	"net/netip"
	"strings"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

// addressEndings end the keys that say where a service is.
var addressEndings = []string{"url", "uri", "endpoint", "host", "hostname", "servers", "nodes"}

// services tells, for the leading segments of each address's key, whether the first such address is local.
type services map[string]bool

func (s services) add(setting job.Setting) {
	key := strings.ToLower(setting.Key)
	if !match.AnySuffix(key, addressEndings...) {
		return
	}
	for _, stem := range stemsOf(key) {
		if _, taken := s[stem]; !taken {
			s[stem] = isLocalAddress(setting.Value.String())
		}
	}
}

// servesLocally reports whether a secret opens only a service on a developer's machine or in a compose network.
func (s services) servesLocally(secret job.Setting) bool {
	if value := secret.Value.String(); !spark.IsSecretKey(secret.Key) && strings.Contains(value, "://") {
		return isLocalAddress(value)
	}
	// The address that shares most of its key with the secret is that of the same service.
	for _, stem := range stemsOf(strings.ToLower(secret.Key)) {
		if local, found := s[stem]; found && (stem != "" || !strings.Contains(secret.Key, ".")) {
			return local
		}
	}
	return false
}

// stemsOf lists the runs of leading segments in a key, from the longest to none, without those that all keys have.
func stemsOf(key string) []string {
	for _, common := range []string{spark.Prefix, "hadoop.", "sql.", "catalog.", "fs."} {
		key = strings.TrimPrefix(key, common)
	}
	var stems []string
	for end := len(key); end > 0; end = strings.LastIndexByte(key[:end], '.') {
		stems = append(stems, key[:end])
	}
	return append(stems, "")
}

func isLocalAddress(address string) bool {
	if _, rest, found := strings.Cut(address, "//"); found {
		address = rest
	}
	address = address[strings.LastIndex(address, "@")+1:]
	host := strings.ToLower(address[:strings.IndexAny(address+":", ":/;,?")])
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.IsLoopback() || ip.IsUnspecified()
	}
	isSingleLabel := host != "" && !strings.ContainsAny(host, ".[$"+job.Hole)
	return isSingleLabel || strings.HasPrefix(address, "[::1]") || host == "host.docker.internal" || strings.HasSuffix(host, ".localhost")
}
