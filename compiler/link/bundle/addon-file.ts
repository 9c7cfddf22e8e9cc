/** koffi's addon in an artifact. A separate file loads faster than an embedded one, and needs no temporary directory. */
export const ADDON_FILE = 'ralc-addon.node';
