#!/bin/sh
# The test runs the lanedoku that is on the PATH. The notes under a result name its version, compiler and kernel.
lanedoku info >/dev/null
echo $? >~/install-exit-status

cat >lanedoku-bench <<'END'
#!/bin/sh
lanedoku bench "$@" >"$LOG_FILE" 2>&1
echo $? >~/test-exit-status
lanedoku --version | cut -d ' ' -f 2 >~/pts-test-version
grep -E '^(kernel|compiler|disturbed) ' "$LOG_FILE" | tr -s ' ' | paste -s -d ';' - >~/pts-footnote
END
chmod +x lanedoku-bench
