struct Window {
    int width;
};
