// Clocks. Each counts seconds from some fixed moment.
#pragma once

double clock_seconds(void);
// The processor time of the calling thread.
double thread_seconds(void);

// For under a second.
void sleep_nanoseconds(long nanoseconds);
