#include "platform/quota.h"
#include "support/shell.h"

TestSuite(quota, .init = shell_enter, .fini = shell_leave);

static int quota_after(const char *script) {
    expect(script, 0, "", NULL);
    return cpu_quota(".");
}

Test(quota, the_least_quota_of_any_enclosing_cgroup_counts) {
    cr_expect_eq(quota_after("mkdir -p proc/self sys/fs/cgroup/{a/b,cpu}; echo 0::/a/b >proc/self/cgroup"), 0);
    cr_expect_eq(quota_after("echo max 100000 >sys/fs/cgroup/a/b/cpu.max"), 0);
    cr_expect_eq(quota_after("echo 450000 100000 >sys/fs/cgroup/cpu.max"), 5);
    cr_expect_eq(quota_after("echo 200000 100000 >sys/fs/cgroup/a/cpu.max"), 2);
    cr_expect_eq(quota_after("printf '5:cpuset:/\n4:cpu,cpuacct:/docker/x\n' >proc/self/cgroup; cd sys/fs/cgroup/cpu; "
                             "echo -1 >cpu.cfs_quota_us; echo 1000 >cpu.cfs_period_us"),
                 0);
    cr_expect_eq(quota_after("echo 3000 >sys/fs/cgroup/cpu/cpu.cfs_quota_us"), 3);
}
