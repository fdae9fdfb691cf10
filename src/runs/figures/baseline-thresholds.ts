// Each gives the best balanced accuracy on every fifth validation step, found by lab/figures/baselines.ts.

/** pixelmatch accepts a step when more than this share of its pixels changed. */
export const PIXELMATCH_THRESHOLD = 0.00214;

/** SSIM accepts a step when its frames are less alike than this. */
export const SSIM_THRESHOLD = 0.98556;
