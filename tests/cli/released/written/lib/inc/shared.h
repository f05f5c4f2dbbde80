#ifdef BROKEN
void g() { slip; }
#endif
