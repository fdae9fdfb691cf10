// A miss that only SigLIP catches: nothing on the page says which mug is red, and the icon network sees no colour.
const COLOURS = ['#d62f2f', '#2f9e44', '#2463d6', '#f2c318'];
const HIT = 2;
const MUG = 'M22 28h48v46a10 10 0 0 1-10 10H32a10 10 0 0 1-10-10z';
const HANDLE = 'M69 39c21-2 21 26 0 24';
const leftOf = (index: number): number => 30 + 150 * index;

export const PICTURE_ACTION = `click the red mug at (${leftOf(HIT) + 60}, 145)`;

export async function drawPictureStep(isAfter: boolean): Promise<File> {
  const canvas = new OffscreenCanvas(640, 320);
  const pen = canvas.getContext('2d')!;
  pen.fillStyle = '#fff';
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = '#222';
  pen.font = '22px sans-serif';
  pen.fillText('Choose your gift', 30, 48);
  if (isAfter) {
    pen.fillText('Added to your cart', 30, 270);
    pen.lineWidth = 3;
    pen.strokeRect(leftOf(HIT), 80, 130, 130);
  }
  COLOURS.forEach((colour, index) => {
    pen.setTransform(1.2, 0, 0, 1.2, leftOf(index), 78);
    pen.fillStyle = pen.strokeStyle = colour;
    pen.lineWidth = 6;
    pen.fill(new Path2D(MUG));
    pen.stroke(new Path2D(HANDLE));
  });
  return new File([await canvas.convertToBlob()], isAfter ? 'after.png' : 'before.png', { type: 'image/png' });
}
