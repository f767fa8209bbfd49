package main

import (
	"sahayak/internal/store/pgtest"
	"sahayak/scripts/internal/product"
)

// addOnPostgres adds one server and two, on a cluster with default settings.
func (b *bench) addOnPostgres(peers []*workload) error {
	cluster, err := pgtest.NewCluster()
	if err != nil {
		return err
	}
	b.cleanups = append(b.cleanups, cluster.Close)
	var servers [2]*product.Sahayak
	for i := range servers {
		if servers[i], err = b.start("SAHAYAK_DATABASE="+cluster.URL, "SAHAYAK_MASTER_KEY="+product.AdminKey); err != nil {
			return err
		}
	}
	b.add("PostgreSQL", peers, servers[0].Process)
	b.add("PostgreSQL, two servers", peers, servers[0].Process, servers[1].Process)
	return fillStore(servers[0])
}
